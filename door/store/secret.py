"""The random bytes that a store is made with. Its Dailies and its ids are derived from them."""

from sqlite3 import Connection


def install_secret(db: Connection) -> bytes:
    return bytes(db.execute("SELECT secret FROM install").fetchone()[0])
