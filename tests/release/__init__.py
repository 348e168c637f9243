"""`make release`: the wheel, the source package, and the archive that sysops pass around."""
