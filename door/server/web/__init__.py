"""The web port: the page, its socket, and the raw WebSocket. Imported only when that port is on."""
