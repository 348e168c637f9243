"""A drop file's bytes in, one frozen record out. No files, no clock, no sockets."""

from dropfiles.parsing import FORMATS, MAX_BYTES, format_of, parse
from dropfiles.record import DropFile, DropFileError

__all__ = ["FORMATS", "MAX_BYTES", "DropFile", "DropFileError", "format_of", "parse"]
