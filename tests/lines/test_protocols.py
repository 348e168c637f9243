"""Telnet and RLogin, request by request, over real sockets and with no screens."""

import asyncio
import select
import socket
import struct

import pytest

from door.lines.line import Way
from door.lines.rlogin import RLoginLine
from door.lines.telnet import BorrowedTelnetLine, TelnetLine
from door.settings.model import Limits
from tests.support.program import tcp_pair
from tests.support.terminal import DO, DONT, IAC, NAWS, PATIENCE, SB, SE, TTYPE, WILL, WONT

BINARY, ECHO, SGA, STATUS, MARK, LINEMODE = (bytes([code]) for code in (0, 1, 3, 5, 6, 34))
DM, BRK, IP, AO, AYT, EC, EL, GA = (bytes([code]) for code in range(242, 250))
AGREED = b"".join(
    [*(IAC + DO + each for each in (ECHO, SGA, BINARY)), *(IAC + WILL + each for each in (NAWS, SGA, BINARY))]
)
SEND_NAME = IAC + SB + TTYPE + b"\1" + IAC + SE
END = b"~"


class Client:
    """The far end of a line, and its listener too."""

    async def connect(self, kind):
        self.socket, far = tcp_pair()
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.setblocking(False)
        self.line = kind(Way.TELNET, Limits(input_bytes_per_second=10**6), lambda line: None)
        self.line.listener, self.keys = self, b""
        await self.line.connect(far)
        return self

    def received(self, data):
        self.keys += data

    def terminal_changed(self):
        pass

    def line_ended(self, ending, farewell=None):
        self.line.close()

    async def say(self, *pieces):
        """Each piece in a read of its own. Returns all that the line has sent since it was last asked."""
        for piece in (*pieces, END):
            self.socket.send(piece)
            await asyncio.sleep(0.001)
        async with asyncio.timeout(PATIENCE):
            while not self.keys.endswith(END):
                await asyncio.sleep(0.001)
            self.keys, heard = self.keys[:-1], b""
            self.line.send(END)
            while END not in heard:
                heard += await asyncio.get_running_loop().sock_recv(self.socket, 4096)
        return heard.partition(END)[0]


@pytest.fixture
async def connect():
    clients = []

    async def connect(kind, opening=b""):
        clients.append(client := await Client().connect(kind))
        client.opening = await client.say(opening)
        return client

    yield connect
    for client in clients:
        client.socket.close()
        await client.line.closed


@pytest.fixture(params=[TelnetLine, BorrowedTelnetLine])
async def client(request, connect):
    return await connect(request.param, AGREED * (request.param is TelnetLine))


@pytest.mark.parametrize(
    ("asked", "answer", "option"),
    [(DONT, WONT, ECHO), (DONT, WONT, BINARY), (WONT, DONT, NAWS), (WONT, DONT, BINARY), (WONT, DONT, SGA)],
)
async def test_turning_an_option_off_is_acknowledged_once_and_it_can_come_on_again(
    client, asked, answer, option
):
    assert await client.say(IAC + asked + option) == IAC + answer + option
    assert await client.say(IAC + asked + option) == b""
    on, agreed = (DO, WILL) if asked == DONT else (WILL, DO)
    assert await client.say(IAC + on + option) == IAC + agreed + option
    assert await client.say(IAC + on + option) == b""


@pytest.mark.parametrize(
    ("asked", "answer", "option"),
    [(DO, WILL, MARK), (DO, WONT, STATUS), (WILL, DONT, LINEMODE), (WILL, DONT, ECHO), (DO, WONT, b"\xc8")],
)
async def test_a_request_is_answered_as_often_as_it_is_made(client, asked, answer, option):
    for _ in range(2):
        assert await client.say(IAC, asked, option) == IAC + answer + option


async def test_answers_to_our_own_offers_are_not_answered(connect):
    for answers in (AGREED, AGREED.replace(DO, DONT).replace(WILL, WONT)):
        assert await (await connect(TelnetLine)).say(answers) == b""


async def test_a_board_s_line_is_asked_for_nothing(connect):
    assert (await connect(BorrowedTelnetLine)).opening == b""


async def test_commands_of_one_byte(client):
    assert b"is here" in await client.say(IAC + AYT)
    assert await client.say(IAC + AO) == IAC + DM
    await client.say(*(IAC + code for code in (IP, BRK, EC, EL, DM, GA, SE, b"5")), IAC + IAC)
    assert client.keys == b"\x03\x03\b\x15\xff"


@pytest.mark.parametrize(("urgent", "rest"), [(IAC, DM), (IAC + DM, b"")], ids=["as BSD", "as RFC 854"])
async def test_a_synch_is_no_key_and_swallows_none(connect, urgent, rest):
    client = await connect(TelnetLine, AGREED)
    client.socket.send(urgent, socket.MSG_OOB)
    await client.say(rest + b"5")
    assert client.keys == b"5"


@pytest.mark.parametrize(("answer", "sent"), [(DO, b"\ra\r\n"), (DONT, b"\r\0a\r\n")])
async def test_a_bare_cr_needs_binary(connect, answer, sent):
    client = await connect(TelnetLine, IAC + answer + BINARY)
    client.line.send(b"\ra\r\n")
    assert await client.say() == sent


async def test_go_ahead_is_sent_where_it_is_not_suppressed(connect):
    client = await connect(TelnetLine)
    client.socket.send(IAC + DONT + SGA + END)
    while not client.keys:
        await asyncio.sleep(0.001)
    client.keys = b""
    client.line.send(b"Name:")
    assert (await client.say()).endswith(b"Name:" + IAC + GA)


@pytest.mark.parametrize(
    ("names", "by_lines"),
    [
        ([b"XTERM", b"XTERM"], False),
        ([b"ANSI", b"VT100", b"VT52", b"VTNT", b"VTNT", b"ANSI"], False),  # Windows, back where it began
        ([b"NEWCLIENT", b"XTERM", b"MTTS 69"], True),
        ([b"MUDLET", b"MUDLET"], True),
    ],
)
async def test_names_are_asked_for_until_they_say_enough(connect, names, by_lines):
    client = await connect(TelnetLine, AGREED)
    heard = await client.say(IAC + WILL + TTYPE)
    for number, name in enumerate(names, 1):
        assert heard.count(SEND_NAME) == number
        heard += await client.say(IAC + SB + TTYPE + b"\0" + name + IAC + SE)
    assert heard.count(SEND_NAME) == len(names) and client.line.terminal == names[0].decode().lower()
    assert client.line.by_lines == (IAC + WONT + ECHO in heard) == by_lines


async def test_rlogin_asks_for_the_size_and_reads_it_wherever_it_is_split():
    client = await Client().connect(RLoginLine)
    with client.socket:
        client.socket.send(b"\0\0Ace\0ansi\0")
        async with asyncio.timeout(PATIENCE):
            while not select.select([], [], [client.socket], 0)[2]:
                await asyncio.sleep(0.001)
        assert client.socket.recv(1, socket.MSG_OOB) == b"\x80"
        for at in range(13):
            window = b"\xff\xffss" + struct.pack("!4H", 49 + at, 255, 0xFFFF, 0x73FF)
            await client.say(b"a" + window[:at], window[at:] + b"b")
            assert (client.keys, client.line.size) == (b"ab" * (at + 1), (255, 49 + at))
    await client.line.closed
