"""Telnet callers: guests, and accounts with passwords."""

from tests.support.players import start_demented
from tests.support.servers import bare_caller, limited, plays, reset, told


def at_password(server, name, **options):
    return server.call(**options).expect("Your name").press(f"{name}\r", "Password for")


def test_a_new_player_registers_unseen_and_comes_back(install):
    server = install.serve()
    caller = server.call().expect("Your name").press("Bobx\x7fby\x08\x08\ry\r", "Choose a password")
    assert "not encrypted" in caller.text
    caller.press("abc\r", "4 characters or more")
    caller.press("tumbleweed\r", "again").press("tumbelweed\r", "not the same")
    caller.press("tumbleweed\r", "again").press("tumbleweed\r", "What will it be")
    plays(caller)
    again = server.log_in("BOB").expect("Carry on your game")
    told(caller, "you have called in again")
    assert install.query("SELECT name FROM players") == [("Bob",)]
    kept = b"".join(path.read_bytes() for path in install.data.iterdir())
    assert b"tumb" not in caller.raw + again.raw + kept


def test_a_password_typed_key_by_key_is_not_echoed(install):
    server = install.serve()
    caller = server.call().expect("Your name").press("Bob\ry\r", "Choose a password")
    before = caller.text
    caller.press("sesame\x0c")
    assert caller.expect("Choose a password").text == before


def test_guests_make_no_player(install):
    server = install.serve()
    plays(server.guest())
    named = server.call().expect("Your name").press("Bob\r", "Register it")
    plays(named.press("g\r", r"Bob \(guest\)"))
    assert install.query("SELECT * FROM players") == install.query("SELECT * FROM games") == []


def test_wrong_passwords_are_slowed_and_limited(install):
    server = limited(install, password_tries=2)
    owner = server.register("Bob")
    guesser, began = at_password(server, "Bob"), install.clock.steady()
    guesser.press("one\r", "Wrong password").send("two\r")
    told(guesser, "Too many wrong passwords")
    assert install.clock.steady() - began >= 2
    plays(owner)


def test_hanging_up_does_not_skip_the_wait_nor_do_strangers_add_to_it(install):
    server = install.serve()
    server.register("Bob")
    began = install.clock.steady()
    for guess in ("one", "two"):
        at_password(server, "Bob").press(f"{guess}\r", "Wrong password").close()
    # Each of these would add half a minute, if a try that was never checked kept its place in the queue.
    for _ in range(10):
        sock = bare_caller(server, b"Bob\r", b"Password for")
        sock.sendall(b"x\r")
        reset(sock)
    at_password(server, "Bob").press("tumbleweed\r", "What will it be")
    assert install.clock.steady() - began < 30
    assert install.clock.steady() - began >= 3


def test_a_boards_player_cannot_be_taken(install):
    install.door(name="Tess Terwilliger", alias="Ace")
    caller = install.serve().call().expect("Your name")
    caller.press("ACE\r", "belongs to a player who calls through a BBS")
    assert len(install.query("SELECT * FROM players")) == 1


def test_a_board_callers_real_name_is_a_strangers_at_the_prompt(install):
    install.door(name="Tess Terwilliger", alias="Ace").press("Q").until_closed()
    install.serve().register("Tess Terwilliger")
    assert "Ace" in install.door(name="Tess Terwilliger", alias="Ace").text
    assert install.query("SELECT name FROM players") == [("Ace",), ("Tess Terwilliger",)]


def test_a_banned_player_is_told_so(install):
    server = install.serve()
    server.register("Bob").press("Q").until_closed()
    install.query("UPDATE players SET banned = 1")
    caller = at_password(server, "Bob")
    caller.send("tumbleweed\r")
    told(caller, "barred")


def test_a_warning_leaves_what_is_being_typed(install):
    caller = limited(install, login_seconds=100).call().expect("Your name").press("Al")
    install.clock.leap(75)
    assert caller.expect("Time is nearly up").prompt.endswith(": Al")
    caller.press("ice\rg\r", r"Alice \(guest\)")


def test_many_callers_each_have_their_own_game(install):
    server = install.serve()
    callers = [start_demented(server.register(f"Player {box}")) for box in range(1, 10)]
    for box, caller in enumerate(callers, 1):
        caller.send(str(box))
    for box, caller in enumerate(callers, 1):
        caller.press(str(box), f"Box {box} is taken")
    rows = install.query(
        """SELECT name, move.text, deal.text FROM players JOIN seats ON players.id = player
           JOIN events AS deal ON deal.game_id = seats.game_id AND deal.number = 1
           JOIN events AS move ON move.game_id = seats.game_id AND move.number = 2 ORDER BY name"""
    )
    assert [(name[-1], moves.strip()[-1]) for name, moves, _ in rows] == [(box, box) for box in "123456789"]
    assert len({deal for _, _, deal in rows}) == 9
