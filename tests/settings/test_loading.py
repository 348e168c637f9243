"""Reading the settings file, and what a sysop is told when it is wrong."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.errors import BAD_SETTINGS, Failure
from door.settings import FILE_NAME, Settings, load
from door.settings.keys import TABLES
from door.settings.model import Gateway, Node
from door.settings.reader import read_settings
from door.settings.values import Wrong

BOARD = '[[rlogin.boards]]\nname = "Kettle"\n'


@pytest.fixture
def read(tmp_path):
    def run(content):
        (tmp_path / FILE_NAME).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(tmp_path)

    return run


def test_no_file_and_an_empty_file_give_the_defaults(tmp_path, read):
    assert load(tmp_path) == read("") == Settings(tmp_path)


def test_no_file_costs_no_toml_import(tmp_path):
    code = (
        "import sys, pathlib, door.settings; door.settings.load(pathlib.Path(sys.argv[1]));"
        "print(*{'tomllib', 'difflib', 'zoneinfo', 'door.settings.keys'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], cwd=root).split() == []


@pytest.mark.parametrize(("name", "cause"), [("gone.toml", "no such settings file"), ("", "a folder")])
def test_a_named_file_must_be_there(tmp_path, name, cause):
    with pytest.raises(Failure, match=cause) as failure:
        load(tmp_path, tmp_path / name)
    assert failure.value.exit_code == BAD_SETTINGS


def test_given_keys_change_and_the_rest_stay(read, tmp_path):
    loaded = read(
        '[server]\nport = 0\nencoding = "UTF8"\n[limits]\nidle_seconds = 90\n'
        f'[rlogin]\nport = 513\n{BOARD}addresses = "2001:db8::/32"\nuser_field = 1\n'
    )
    default = Settings(tmp_path)
    assert loaded == default._replace(
        server=default.server._replace(port=0, encoding="utf-8"),
        limits=default.limits._replace(idle_seconds=90),
        rlogin=default.rlogin._replace(port=513, boards=(Gateway("Kettle", ("2001:db8::/32",), 1),)),
    )


def test_paths_start_from_the_file_not_the_data_folder(tmp_path):
    config = tmp_path / "other.toml"
    config.write_text("[games]\nart = 'art'\nbulletins = '~/out'\n[[nodes]]\nport = 1\npath = 'wc\\node1'")
    loaded = load(tmp_path / "data", config)
    assert loaded.data == tmp_path / "data"
    assert (loaded.games.art, loaded.games.bulletins) == (tmp_path / "art", Path.home() / "out")
    assert loaded.nodes == (Node(1, tmp_path / "wc" / "node1"),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_however_the_editor_saved_it(read, encoding, end):
    assert read(f'[board]{end}name = "Café"{end}\x1a'.encode(encoding)).board.name == "Café"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[server]\nprot = 1", "server.prot is not a setting; did you mean server.port?"),
        ("[server]\nPort = 1", "did you mean server.port?"),
        ("[sever]\nport = 1", "sever is not a setting; did you mean server?"),
        ("[[node]]\nport = 1", "did you mean nodes?"),
        ("[[rlogin.board]]", "did you mean rlogin.boards?"),
        ("[limits]\nidle = 1", "did you mean limits.idle_seconds?"),
        ("[server]\nidle_seconds = 1", "wrong heading: did you mean limits.idle_seconds?"),
        ("[server]\nidle_secs = 1", "did you mean limits.idle_seconds?"),
        ("timezone = 'UTC'", "wrong heading: did you mean board.timezone?"),
        ("[door]\nxyzzy = 1", "the choices here are encoding, unknown_time_minutes"),
        ("server = 1", "server should be a table, headed [server]"),
        ("[nodes]\nport = 1", "[[nodes]] with double brackets"),
        ("[[nodes]]\nport = 1\npath = 'a'\n[[nodes]]\nport = 2", "nodes.path (entry 2) is missing"),
        ("[server]\nport = 65536", "server.port should be a whole number from 0 to 65535, not 65536"),
        ("[server]\nport = '23'", "leave out the quotes"),
        ("[server]\nport = true", "not true"),
        ("[server]\nhost = ''", "server.host cannot be empty"),
        ("[server]\nhost = 'localhost:23'", "address or host name alone"),
        ("[limits]\ncallers = 0", "limits.callers should be a whole number from 1"),
        ("[games]\nanimations = 'no'", "true or false"),
        ("[board]\nname = 7", "board.name should be text in quotes"),
        ("[board]\nid = ' '", "board.id cannot be empty"),
        ("[door]\nencoding = 'cp473'", 'did you mean "cp437"?'),
        ("[board]\ntimezone = 'America/Chicgo'", 'did you mean "America/Chicago"?'),
        ("[board]\ntimezone = 'oslo'", 'did you mean "Europe/Oslo"?'),
        ("[games]\nmouse = True", "true or false in small letters"),
        ("[board]\ntimezone = '../zone'", "should be a time zone"),
        ("[board]\ntimezone = 'America'", "should be a time zone"),
        ("[rlogin]\nport = 513", "add an [[rlogin.boards]] table"),
        (BOARD + "addresses = []", "at least one address"),
        (BOARD + "addresses = ['bbs.example']", "should hold IP addresses"),
        (BOARD + "addresses = ['10.1.2.3/8']", '"10.1.2.3" alone, or all of "10.0.0.0/8"'),
        (BOARD + "addresses = '::1'\nuser_field = 3", "user_field (entry 1) should be a whole number"),
        (f"{BOARD}addresses = '::1'\n{BOARD}addresses = '::2'", "'Kettle' is used twice"),
        (
            BOARD + "addresses = '10.0.0.0/8'\n[[rlogin.boards]]\nname = 'Hill'\naddresses = '10.1.2.3'",
            "'Hill' has 10.1.2.3, which overlaps 'Kettle'",
        ),
        ("[[nodes]]\nport = 2323\npath = 'a'", "nodes.port (entry 1) and server.port are both 2323"),
        ("[ssh]\nport = 2323", "ssh.port and server.port are both 2323"),
        ("[ssh]\nport = 80\n[web]\nport = 80", "web.port and ssh.port are both 80"),
        ("[web]\nport = 80\n[[nodes]]\nport = 80\npath = 'a'", "(entry 1) and web.port are both 80"),
        ('[games]\nart = "C:\\bbs\\new"', "games.art holds a control character; write a path with"),
        ('[games]\nart = "C:\\Users\\art"', "backslashes in single quotes"),
        ("[board]\nname = The Kettle", "line 2: Invalid value; name needs text in quotes"),
        ("[board]\nname = “Kettle”", "not curly"),
        ("[board]\nname =", "line 2: "),
        ("; ours\n[board]", "a comment starts with #"),
        ("[board]\n[board]", "line 2: [board] may be given only once"),
        ("door.sysop_level = 90\n[door]", "line 2: [door] may be given only once"),
        ("[board]\nname = 'a'\nname = 'b'", "only once"),
        ("[league]\ndoor.sysop_level = 90", "write sysop_level = ... under the heading [door]"),
        ("[games]\ngames.bulletins = 'a'", "write bulletins = ... under the heading [games]"),
        ("[server]\nport = " + "[" * 2000, "too deeply nested"),
        ("[board]\nname = 'Café'".encode("cp1252"), "line 2: not UTF-8"),
        ("[board]".encode("utf-16-le"), "not UTF-8"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_mistake_is_named_with_its_cure(read, tmp_path, content, message):
    with pytest.raises(Failure) as failure:
        read(content)
    assert str(failure.value).startswith(f"{tmp_path / FILE_NAME}: ")
    assert message in str(failure.value)
    assert failure.value.exit_code == BAD_SETTINGS


@pytest.mark.skipif(os.name == "nt", reason="a good path there")
def test_a_drive_letter_is_not_taken_for_a_relative_path(read):
    with pytest.raises(Failure, match="is a Windows path"):
        read("[games]\nart = 'C:\\bbs\\art'")


def test_any_key_with_any_kind_of_value_loads_or_is_named(tmp_path):
    kinds = ["-1", "2", "1.5", "nan", "true", "''", "'x'", "[]", "[1]", "['x']", "{}", "[{}]", "1991-02-16"]
    for table_name, table in TABLES.items():
        heading = f"[[{table_name}]]" if table.example else f"[{table_name}]"
        for line in (f"{key} = {kind}" for key in table.keys for kind in kinds):
            try:
                read_settings(f"{heading}\n{line}".encode(), tmp_path, tmp_path)
            except Wrong as wrong:
                assert str(wrong).startswith(f"{table_name}."), line


@given(st.binary(max_size=30) | st.text("[]=.\"'\\\n\r boardname1", max_size=30).map(str.encode))
def test_any_bytes_load_or_give_one_line(content):
    try:
        read_settings(content, Path("/"), Path("/"))
    except Wrong as wrong:
        assert str(wrong).isprintable()
