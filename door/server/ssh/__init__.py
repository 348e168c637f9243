"""The SSH port. It needs asyncssh, which is an extra."""

import warnings

from door.errors import BAD_SETTINGS, Failure

try:
    with warnings.catch_warnings(action="ignore"):  # it names ciphers that `cryptography` has deprecated
        import asyncssh  # noqa: F401
except ImportError:
    raise Failure(
        "SSH needs the extra `ssh`: install doubledealer[ssh], or run: pip install 'asyncssh>=2.24.1,<2.25'",
        BAD_SETTINGS,
    ) from None
