"""Password hashes. Making and checking one are slow on purpose: keep them off the event loop."""

import hashlib
import hmac
import os
import unicodedata

SHORTEST, LONGEST = 4, 128

_COST = (2**14, 8, 5)  # scrypt's n, r and p, as OWASP gives them for 16 MiB a hash
_EARLIER_COSTS = [(2**14, 8, 1)]


def hash_password(password: str) -> str:
    """The hash carries its own cost and salt, so raising the cost leaves old ones good."""
    salt = os.urandom(16)
    return "$".join(["scrypt", *map(str, _COST), salt.hex(), _scrypt(password, salt, *_COST)])


def check_password(password: str, stored: str) -> bool:
    _, n, r, p, salt, digest = stored.split("$")
    return hmac.compare_digest(_scrypt(password, bytes.fromhex(salt), int(n), int(r), int(p)), digest)


def outdated(stored: str) -> bool:
    """Whether a hash has a cost that an earlier version used. Quick."""
    return tuple(map(int, stored.split("$")[1:4])) in _EARLIER_COSTS


def _scrypt(password: str, salt: bytes, n: int, r: int, p: int) -> str:
    # Terminals differ in how they compose an accented letter.
    secret = unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
    return hashlib.scrypt(secret, salt=salt, n=n, r=r, p=p, maxmem=256 * n * r, dklen=32).hex()
