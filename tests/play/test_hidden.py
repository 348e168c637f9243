"""Deal again whatever a caller cannot see, and every byte sent to them is the same."""

import re
from contextlib import closing, contextmanager
from functools import partial
from random import Random

import pytest

from engine.dallas import bots
from engine.dallas.deal import Deal
from engine.dallas.game import Game
from engine.demented import rules
from engine.errors import IllegalMove
from tests.support.depth import many
from tests.support.program import Install
from tests.support.saves import example
from tests.support.staging import Staged, events_of, moves, players
from tests.support.web import Page, web_server

TURNS = 5
UNTIMED = 200_000  # seconds: too many for the status line to count down


@contextmanager
def a_board(folder):
    folder.mkdir()
    with closing(Install(folder)) as install:
        install.in_memory = True
        yield install


def played(deal, texts):
    game = Game(3)
    game.deal(deal)
    hands = [[game.view(seat).hand for seat in range(3)]]
    for text in texts:
        game.play(text)
        hands.append([game.view(seat).hand for seat in range(3)])
    return game, hands


def some_turns(deal, rng):
    game, texts = played(deal, [])[0], []
    while texts.count("draw") < TURNS:
        for move in bots.plan("yardstick", game.view(game.turn), rng):
            game.play(move)
            texts.append(str(move))
    assert not game.between_rounds
    return texts


def redealt(deal, texts, seat, rng):
    """Cards are swapped at random, as long as the same moves leave the same row, and this seat's hand."""

    def known(deal):
        hands = played(deal, texts)[1]
        return deal.deck[21:23], seat is not None and [each[seat] for each in hands]

    seen = known(deal)
    for pile in ("deck", "deck", "ewing") * many(70, 200):
        cards = list(getattr(deal, pile))
        a, b = rng.sample(range(len(cards)), 2)
        cards[a], cards[b] = cards[b], cards[a]
        try:
            deal = other if known(other := deal._replace(**{pile: tuple(cards)})) == seen else deal
        except IllegalMove:
            continue
    return deal


def from_the(words, caller):
    return caller.raw[caller.raw.index(words) :]


def after_each(happenings, callers, tab=None):
    """Each is seen before the next, or two might share a repaint. Returns what the browser came to show."""
    shown = []
    for happen in happenings:
        marks = [len(each.raw) for each in callers]
        happen()
        for caller, mark in zip(callers, marks, strict=True):
            caller.until(lambda c=caller, m=mark: len(c.raw) > m).expect("")
        if tab:
            before = tab.text
            while tab.text == before:
                tab.read()
            shown.append((tab.rows.copy(), tab.facts.copy()))
    return shown


def sent_in_dallas(install, deal, texts, viewer):
    everyone = players(install, "Ann", "Bob", "Cy")
    table, tab = Staged(*everyone, record={"rounds": [deal.to_record() | {"moves": []}]}).settle(), None
    install.query("UPDATE tables SET code = 'abc'")
    if viewer == "watchers":
        server = web_server(install)
        callers = [server.guest(), server.guest(size=(60, 24))]
        *callers, tab = (
            each.press("t", "Watch").press("1", "'s turn") for each in (*callers, Page(server).guest())
        )
    else:
        callers = [everyone[0].at_table(seconds=UNTIMED, graphics=viewer)]
    # After a wheel the seat's own screen would draw, so the two go as one.
    together = re.findall(r"(?:(?:connect|swap).*\n)?.+", "\n".join(texts))
    shown = after_each([partial(table.happen, moves(text)) for text in together], callers, tab)
    for caller in callers:
        caller.press("\x0c").press("l", "The ledger").press("\r").press("o", "its talk")
    return [from_the(b"Dallas, table 1", each) for each in callers], shown


@pytest.mark.parametrize("viewer", ["GR", "NG", "watchers"])
def test_dallas(tmp_path, viewer):
    rng, seat = Random(3), None if viewer == "watchers" else 0
    deal = Deal.shuffled(0, rng)
    texts = some_turns(deal, rng)
    other = redealt(deal, texts, seat, rng)
    hands, other_hands = (played(each, texts)[1][-1] for each in (deal, other))
    assert [a != b for a, b in zip(hands, other_hands, strict=True)] == [seat is None, True, True]

    with a_board(tmp_path / "one") as one:
        sent = sent_in_dallas(one, deal, texts, viewer)
    with a_board(tmp_path / "two") as two:
        assert sent_in_dallas(two, other, texts, viewer) == sent


def sent_in_a_duel(install, rng, graphics):
    """Ann has finished round one and seen two cards of the next. Bob runs on ahead of her."""
    ann, bob = players(install, "Ann", "Bob")
    rounds = [rules.Deal.shuffled(rng).to_record() | {"moves": rng.sample("123456789", 9)} for _ in range(4)]
    rounds[0] = example("demented")["rounds"][0]
    rounds[1] |= {"blue": list("7K7K7K"), "cards": ["7", "K", *rng.choices("7K", k=7)]}
    own = {"rounds": [rounds[0], rounds[1] | {"moves": ["5"]}]}
    duel = Staged(ann, bob, game="demented", record=own)
    duel.happen(*events_of({"rounds": rounds[:1]}, 1)).settle()

    caller = ann.at_table("Which box", seconds=UNTIMED, graphics=graphics)
    after_each([partial(duel.happen, *events_of({"rounds": [each]}, 1)) for each in rounds[1:]], [caller])
    duel.say(bob, f"Next comes {rounds[1]['cards'][2:]}", "Good luck!")
    caller.expect("Good luck").press("v", "Bob's round 1").press("\r").press("o", "its talk")
    install.query("DELETE FROM chat")  # which she may read once she has finished
    caller.press("g").press("y", "You have played").press("\r", "not over yet").press("v", "Bob's round 1")
    return from_the(b"Duel, table 1", caller)


@pytest.mark.parametrize("graphics", ["GR", "NG"])
def test_a_duel(tmp_path, graphics):
    with a_board(tmp_path / "one") as one:
        sent = sent_in_a_duel(one, Random(1), graphics)
    with a_board(tmp_path / "two") as two:
        assert sent_in_a_duel(two, Random(2), graphics) == sent
