"""The entry that installs the door in each kind of board. Each module has `entry(install) -> Entry`."""
