"""The packet's reader, the league's file, and the names that may leave a board."""

import hmac
import json
import quopri
import resource
import subprocess
import sys
import textwrap
from datetime import timedelta
from email.message import EmailMessage

import pytest

from door.catalog import GAMES
from door.league import key_file, packets
from door.league.referee import Referee
from door.store.public_names import first_and_initial
from tests.league.boards import MONDAY, a_try
from tests.support.forking import ROOT

SECRET = bytes(range(32))
DAY = packets.Day("00000000000000aa", "Copper Kettle", MONDAY, 7, [a_try(SECRET, MONDAY)])
KEY = key_file.Key("Zoë's League", SECRET)


def test_another_program_can_read_a_packet_by_the_manual():
    content = packets.write(DAY, SECRET)
    line, body = content.split(b"\n", 1)
    magic, version, league, length, signature = line.decode().split(" ")
    assert (magic, version, int(length)) == ("DDLEAGUE", "1", len(body))
    assert league == hmac.digest(SECRET, b"league", "sha256").hex()[:16]
    assert signature == hmac.digest(SECRET, line[:-64] + body, "sha256").hex()
    assert list(json.loads(body)) == ["kind", "board", "name", "day", "revision", "tries"]
    assert list(json.loads(body)["tries"][0]) == ["player", "name", "game", "deal", "moves", "ending"]
    assert packets.read(content, SECRET) == DAY
    assert packets.FILE_NAME.fullmatch(packets.file_name(content).upper())


def test_a_packet_of_the_first_format_always_comes_to_the_same_scores():
    packet = packets.read((ROOT / "tests" / "league" / "first.ddl").read_bytes(), SECRET)
    results, void = Referee(GAMES, SECRET).judge(packet)
    assert not void and packet.day == MONDAY + timedelta(6)
    assert [(each.game, each.money, each.won, each.inaccuracy, each.points) for each in results] == [
        ("demented", 205000, False, 0.0, 6),
        ("demented", 205000, False, 0.195, 5),
        ("dallas", 16600000, True, None, 6),
        ("dallas", 0, False, None, 1),
    ]


def test_any_beginning_of_a_packet_is_still_arriving_and_any_changed_byte_is_caught():
    content = packets.write(DAY, SECRET)
    for size in range(len(content)):
        with pytest.raises(packets.Incomplete):
            packets.read(content[:size], SECRET)
        with pytest.raises(packets.BadPacket):
            packets.read(content[:size] + bytes([content[size] ^ 1]) + content[size + 1 :], SECRET)


@pytest.mark.soak
def test_the_reader_is_fuzzed_under_a_cap_on_time_and_memory():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

    command = [sys.executable, "-m", "tests.league.fuzz", "1", "10000"]
    ran = subprocess.run(command, cwd=ROOT, preexec_fn=cap, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert all(json.loads(ran.stdout)[outcome] for outcome in ("refused", "void", "scored"))


def whole_mail(text, *, attached):
    mail = EmailMessage()
    mail.set_content("Here it is." if attached else text.replace("\n", " "), cte="quoted-printable")
    if attached:
        mail.add_attachment(text.encode(), "application", "octet-stream", filename="league.txt")
    return mail.as_bytes()


MAILED = {
    "a whole mail, with lines broken in mid-word": lambda text: whole_mail(text, attached=False),
    "attached to a whole mail": lambda text: whole_mail(text, attached=True),
    "as written": lambda text: text.encode(),
    "CRLF and Ctrl-Z": lambda text: text.replace("\n", "\r\n").encode() + b"\x1a",
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Notepad": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "lower case": lambda text: text.lower().encode(),
    "netmail quoted twice": lambda text: textwrap.indent(text, " JS>> ").encode() + b"\xb0\xb1 --- Mystic\n",
    "wrapped again": lambda text: textwrap.fill(text, 31, break_on_hyphens=False).encode(),
    "quoted-printable": lambda text: quopri.encodestring(text.replace("\n", " \n").encode()),
    "HTML": lambda text: text.replace("\n", "<br>").replace(" ", "&nbsp;").encode(),
    "with its own quotation": lambda text: f"From: Jim\n\n{text}\n{textwrap.indent(text, '> ')}".encode(),
}


@pytest.mark.parametrize("how", MAILED)
def test_the_leagues_file_survives_the_mail(how):
    assert key_file.read(MAILED[how](key_file.write(KEY).decode())) == KEY


def test_a_damaged_file_is_refused_with_its_cause_and_never_quoted():
    text = key_file.write(KEY)
    word = text.split(b"BEGIN-LEAGUE")[1].split()[1]
    for content, cause in [
        (b"Dear Jim", "not a league's file"),
        (text[:-30], "cut short or changed"),
        (text.replace(word, word[::-1]), "cut short or changed"),
        (text + key_file.write(KEY._replace(secret=bytes(32))), "holds 2 leagues"),
    ]:
        with pytest.raises(key_file.BadKeyFile, match=cause) as refused:
            key_file.read(content)
        assert word.decode() not in str(refused.value)


@pytest.mark.parametrize(
    "name",
    [
        "Tess Terwilliger",
        "Tess van Terwilliger",
        "Terwilliger, Tess",
        "Tess Terwilliger, Jr.",
        "Tess.Terwilliger",
    ],
)
def test_a_real_name_is_cut_to_a_first_name_and_an_initial(name):
    assert first_and_initial(name) == "Tess T."


@pytest.mark.parametrize("name", ["Tess", ",", ".", ", Tess", "_"])
def test_one_word_is_left_as_it_is(name):
    assert first_and_initial(name) == name
