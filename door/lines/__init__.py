"""Lines: byte channels to a caller. Nothing above a `Line` knows which kind it is."""
