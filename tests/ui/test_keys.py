"""Keys on a real line: every terminal's forms of them, during animations, and typed ahead."""

import asyncio
import socket

import pytest

from ansi.keys import ENTER, REDRAW
from door.calls.call import Call
from door.lines.line import Way
from door.lines.stream import StreamLine
from door.settings.model import Limits
from door.ui.dialogue import Dialogue
from door.ui.page import Page
from door.ui.step import Choice, Step
from tests.support import saves
from tests.support.players import start_dallas, start_demented
from tests.support.program import ROOT
from tests.support.terminal import ESC, PATIENCE, PROMPT


def test_each_enter_is_one_enter(install):
    server = install.serve()
    for enter, late in [("\r", ""), ("\r\n", ""), ("\r\0", ""), ("\n", ""), ("\r", "\n")]:
        # A second Enter would answer the next question.
        caller = server.call().expect("Your name").press(f"Bob{enter}", "Register it")
        caller.press(f"{late}y\rab\r", "A password needs")


def test_both_backspaces_erase_but_never_the_prompt(install):
    caller = install.serve().call().expect("Your name")
    prompt = caller.prompt
    caller.press("\x7f\x08Bx\x7foy\x08b", "Bob")
    assert caller.lines[PROMPT].strip() == f"{prompt} Bob"


def test_arrows_move_esc_backs_out_and_replies_are_not_keys(install):
    caller = install.serve().guest().press("S", "»1 Demented")
    caller.press("\x1b[C", "»2 Grades").press("\x1bOC", "»3 Dallas")
    # The answer to the first key shows that the start of the second came by itself.
    caller.press("\x1b[C\x1b[", "»4 Daily Dem").press("C", "»5 Daily Dallas")
    caller.press("\x1b[=67;84;101;114;109;1;316c\x1b[1;1R\x1bP>|XTerm(379)\x1b\\\x1b[D", "»4 Daily Dem")
    caller.press(ESC, "What will it be").press("s", "»1 Demented")


def test_a_wrong_key_does_not_wipe_a_long_question(install):
    caller = start_dallas(install.door()).expect("H Hint").press("h", "Show the hint")
    before = len(caller.raw)
    caller.press("d").press("n", "H Hint")
    assert b"does nothing" not in caller.raw[before:]


def test_keys_typed_ahead_are_dropped_at_the_end_of_a_round(install):
    record = saves.example("dallas-two")
    saves.save_game(install, record | {"rounds": record["rounds"][:1]})
    caller = start_demented(install.door())
    caller.press("123456789\r5", "Round over").press("x", "X does nothing here. Round over")
    caller.press("q").press("k", "What will it be")
    caller.press("2\r\r", "Round over").press("x", "X does nothing here. Round over")
    assert len(install.query("SELECT * FROM events WHERE kind = 'deal'")) == 2


def test_a_key_during_the_deal_acts_on_the_table(install):
    install.settings(games="animations = true")
    caller = install.door().press("4", "Press Enter to deal").press("\r?", "Page . of")
    assert b"Skip" in caller.raw


async def linger_then_key(typed, seconds, **preferences):
    """Whether the animation ran its time, and the next key that a screen would get."""
    near, far = socket.socketpair()
    line = StreamLine(Way.DOOR, Limits(), lambda line: None)
    call = Call(line)
    transport, _ = await asyncio.get_running_loop().connect_accepted_socket(lambda: line, far)
    talk = Dialogue(call, "cp437")
    talk.preferences = talk.preferences._replace(**preferences)
    with near:
        async with asyncio.timeout(PATIENCE):
            near.send(typed)
            finished = await talk.linger(Page(), "Dealing", seconds)
            near.send(b"z")
            key = await call.take()
        transport.abort()
        await line.closed
    return finished, key


@pytest.mark.parametrize(("typed", "acts"), [(b" ", "z"), (b"\r\n", "z"), (b"d", "d"), (b"\x1b[A", "Up")])
async def test_space_and_enter_skip_an_animation_and_other_keys_also_act(typed, acts):
    assert await linger_then_key(typed, 3600) == (False, acts)


async def test_an_animation_ends_by_itself_and_can_be_turned_off():
    assert await linger_then_key(b"", 0.01) == (True, "z")
    assert await linger_then_key(b"", 3600, animations=False) == (False, "z")
    assert await linger_then_key(b"", 3600, screen="plain") == (False, "z")


async def answer_after(typed_ahead):
    """What a question takes for its answer, when these keys came before it and Y and N after."""
    near, far = socket.socketpair()
    line = StreamLine(Way.DOOR, Limits(), lambda line: None)
    call = Call(line)
    transport, _ = await asyncio.get_running_loop().connect_accepted_socket(lambda: line, far)
    talk = Dialogue(call, "cp437")
    talk.help_books = {"general": [ROOT / "door" / "help" / "general.txt"]}
    step = Step(Page(), "Sure?", [Choice("Y", "Yes", "yes", final=True), Choice("N", "No", "no")])
    with near:
        async with asyncio.timeout(PATIENCE):
            call.pressed(typed_ahead)
            asking = asyncio.create_task(talk.ask(step))
            while call.keys_ahead:
                await asyncio.sleep(0)
            call.pressed(["Y", "N"])
            answer = await asking
        transport.abort()
        await line.closed
    return answer


@pytest.mark.parametrize("typed_ahead", [["Y"], [REDRAW], [REDRAW, REDRAW, "Y"], ["?", "N", ENTER]])
async def test_keys_typed_ahead_never_make_a_later_key_count_as_early(typed_ahead):
    assert await answer_after(typed_ahead) == "yes"
