"""The callers of this process as the sysop and other processes see them, and the sysop's orders."""
