"""The house: what all the calls of one process share."""
