"""Frames to bytes and bytes to keys. It knows no game and no socket. Nothing here is public yet."""

__all__: list[str] = []
