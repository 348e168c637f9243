"""The SQLite store that the server and every door process share; docs/sysops/store.md describes it.

Queries are plain functions that take a connection first and run inside their caller's transaction.
`threads.Store` runs them for an event loop, and `database.opened` for a command.
"""
