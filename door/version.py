"""The release's number."""

VERSION = "3.0.0"
