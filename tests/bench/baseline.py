"""The yardstick: a stock telnetlib3 server whose shell answers each key with 120 bytes. Never tune it."""

import asyncio

import telnetlib3

_FIRST_SCREEN = b"\x1b[2J".ljust(120, b".")
_ANSWER = b"." * 120


async def _shell(reader, writer):
    writer.write(_FIRST_SCREEN)
    while await reader.read(1):
        writer.write(_ANSWER)
    writer.close()


async def _serve():
    server = await telnetlib3.create_server("127.0.0.1", 0, shell=_shell, encoding=False)
    print(f"127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve())
