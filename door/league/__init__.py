"""A league between boards: packets through folders, scores checked by replay, and the tables that follow."""
