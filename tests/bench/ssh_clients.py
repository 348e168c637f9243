"""SSH clients in a process of their own: a relay for the light callers, or a storm of handshakes."""

import asyncio
import gc
import itertools
import sys

import asyncssh

HANDSHAKES_A_SECOND = 20

# The cipher and key exchange that OpenSSH 9.2 agrees on with the server.
_OPTIONS = {"encryption_algs": "aes128-ctr", "kex_algs": "curve25519-sha256", "username": "bench"}


async def _shell(port, source, options):
    connection = await asyncssh.connect("127.0.0.1", port, local_addr=(source, 0), options=options)
    return connection, await connection.create_process(term_type="ansi", term_size=(80, 24), encoding=None)


async def _copy(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()


async def _relay(port, options):
    async def carry(reader, writer):
        _, shell = await _shell(port, writer.get_extra_info("peername")[0], options)
        await asyncio.gather(_copy(reader, shell.stdin), _copy(shell.stdout, writer))

    server = await asyncio.start_server(carry, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


async def _storm(port, options):
    async def visit(number):
        connection, shell = await _shell(port, f"127.3.0.{number % 250 + 1}", options)
        await shell.stdout.readuntil(b"Your name")
        connection.close()
        print("reached the title", flush=True)

    loop = asyncio.get_running_loop()
    began = loop.time()
    async with asyncio.TaskGroup() as visits:
        for number in itertools.count():
            await asyncio.sleep(began + number / HANDSHAKES_A_SECOND - loop.time())
            visits.create_task(visit(number))


async def _main(job, port):
    keys = [asyncssh.generate_private_key("ssh-ed25519")] if job == "storm" else None
    options = asyncssh.SSHClientConnectionOptions(
        **_OPTIONS, known_hosts=None, config=None, agent_path=None, client_keys=keys, password="none"
    )
    gc.freeze()
    await {"relay": _relay, "storm": _storm}[job](port, options)


if __name__ == "__main__":
    asyncio.run(_main(sys.argv[1], int(sys.argv[2])))
