"""The player's own page."""

from collections.abc import Sequence
from functools import partial

from ansi import colours
from ansi.colours import on
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.games.demented.grades import grade
from door.lobby.rivals import head_to_head_sheet
from door.lobby.tabs import TOP, Action, Sheet, Tab, Where, browse
from door.play.session import Session
from door.rankings import score_text
from door.store import games
from door.store.page import own_page
from door.store.standings import GAMES
from door.ui import theme
from door.ui.lettering import Style, large, style_for
from door.ui.step import Area, Choice
from engine.dallas import ladder
from engine.money import dollars

_PLAQUE_WIDTH = 38
_REVIEW_KEYS = "ABCDEFG"  # one for each of the latest games
_NONE = "-"

Facts = Sequence[tuple[str, str]]


async def _games(session: Session, where: Where) -> Sheet:
    assert session.player
    own = await session.read(own_page, session.player.id, session.today(), recent=len(_REVIEW_KEYS))
    demented = [
        ("Best game", _money(own.best_money)),
        ("Best grade", _NONE if own.best_given_up_melds is None else str(grade(own.best_given_up_melds))),
        ("Ranked games", str(own.demented_games)),
        ("", ""),
    ]
    dallas = [
        ("Points", str(own.points)),
        ("Won and lost", f"{own.wins} - {own.dallas_games - own.wins}"),
        ("Wins in a row", f"{own.win_streak} (best {own.best_win_streak})"),
        ("Best game", _money(own.best_dallas_money)),
    ]
    style = style_for(session.charset)
    left = _plaque(
        "Demented Dealer: best game",
        score_text.headline_dollars(own.best_money or 0),
        demented,
        colours.MAGENTA,
        style,
    )
    right = _plaque("Dallas: points", str(own.points), dallas, colours.RED, style)
    recent = [_game_line(game) for game in own.recent]
    rows = [Strip(), *(join(gap(1), a, gap(1), b) for a, b in zip(left, right, strict=True))]
    rows += [theme.rule("Latest games"), *[ink(" None yet")] * (not recent)]
    choices: list[Choice[Action]] = []
    areas = []
    for game, line in zip(own.recent, recent, strict=True):
        key = " "
        if game.game == "dallas":
            key = _REVIEW_KEYS[len(choices)]
            choices.append(Choice(key, f"Review {line[0]}", partial(_review, game), in_scene=True))
            areas.append(Area(key, TOP + len(rows), 0, WIDTH))
        rows.append(join(ink(f" {key}", theme.KEY), _fact(*line, 74)))
    sections = {"Demented Dealer": demented, "Dallas": dallas, "Latest games": recent or [("None yet", "")]}
    told = [
        "\n".join([title, *(": ".join(filter(None, fact)) for fact in facts if fact[0])])
        for title, facts in sections.items()
    ]
    prompt = f"Days played in a row: {own.days_in_a_row}." + " A game's letter reviews it." * bool(choices)
    return Sheet(session.player.name, rows, told, prompt, choices, areas)


def _plaque(title: str, figure: str, facts: Facts, hue: int, style: Style) -> list[Strip]:
    colour = on(colours.YELLOW, hue)
    top = [ink(title, on(colours.WHITE, hue)), *(ink(row, colour) for row in large(figure, style))]
    lip = gap(_PLAQUE_WIDTH, colour) if style is Style.ASCII else ink("▀" * _PLAQUE_WIDTH, hue)
    below = (_fact(*fact, _PLAQUE_WIDTH - 2).left(_PLAQUE_WIDTH) for fact in facts)
    return [*(row.centre(_PLAQUE_WIDTH, colour) for row in top), lip, *below]


def _fact(name: str, value: str, width: int) -> Strip:
    figure = ink(f" {value}", theme.STRONG)
    return join(gap(1), ink(name).left(width - figure.width), figure)


def _money(amount: int | None) -> str:
    return _NONE if amount is None else dollars(amount)


def _game_line(game: games.Game) -> tuple[str, str]:
    what = "Daily " * bool(game.daily) + GAMES[game.game]
    if game.mode is games.Mode.SHARED:
        what += " with other callers"
    elif game.bots:
        what += f" against {theme.listed(list(ladder.names(game.bots)))}"
    what += " (practice)" if game.mode is games.Mode.PRACTICE else " (hinted)" * game.hinted
    return f"{game.ended or game.daily}  {what}", _outcome(game) + dollars(game.score)


def _outcome(game: games.Game) -> str:
    if game.given_up:
        return "quit, "
    if game.place:
        return f"number {game.place}, "
    if game.mode is games.Mode.SHARED or game.game == "demented":
        return ""
    return "won, " if game.won and not game.hinted else "lost, "


async def _review(game: games.Game, session: Session) -> None:
    from door.games.dallas import review

    await review.show_stored(session, game)


async def _ladder(session: Session, where: Where) -> Sheet:
    from door.games.dallas import rungs

    record = await rungs.record_of(session)
    rung = rungs.next_to_beat(record)
    page = rungs.drawn(record, rung)
    on_top = rung.bot in record and record[rung.bot].won
    prompt = f"{'You have climbed it, and beaten' if on_top else 'Next to beat:'} {rung.name} the {rung.bot}."
    return Sheet("The ladder", page.rows, page.paragraphs, prompt)


TABS = (Tab("Games", _games), Tab("Rivals", head_to_head_sheet), Tab("Ladder", _ladder))


async def show_own_page(session: Session) -> None:
    session.doing = "reading their own page"
    if session.player:
        await browse(session, TABS, "Your page")
    else:
        await session.notice(
            "Your page", "Guests have no page. Call again with a name and a password to start one."
        )
