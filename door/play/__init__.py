"""A caller in a seat at a match, solo or shared. It knows no game."""
