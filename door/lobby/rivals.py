"""How players stand against each other: the ratings table, and a player's own head-to-head."""

from sqlite3 import Connection

from ansi.frame import Strip, ink
from door.labels import fit
from door.lobby import podium, scoreboard
from door.lobby.tabs import SHEET_HEIGHT, Action, Sheet, Where
from door.play.session import Session
from door.rankings import rated
from door.store import ratings
from door.store.ratings import Rating
from door.store.standings import GAMES, GameName
from door.ui import theme
from door.ui.lettering import style_for
from door.ui.step import Choice

_PLACES = SHEET_HEIGHT - podium.HEIGHT - 2
_RIVALS = SHEET_HEIGHT - 7
_NAME_WIDTH = 38
_HOW = "Play other callers at the tables to get a rating."


async def ratings_sheet(session: Session, where: Where) -> Sheet:
    player = session.player.id if session.player else None
    top, own = await session.read(_table, where.game, player)
    shown = top + ([own] if own and all(each.player != player for each in top) else [])
    lines = [rated.cells(r) for r in shown]
    rows = podium.podium(
        [podium.Winner(r.place or 1, r.name, rated.figure(r)) for r in top[:3]], style_for(session.charset)
    )
    rows.append(scoreboard.line(rated.HEADINGS, theme.RULE))
    rows += [
        scoreboard.ranked(cells, r.place, own=r.player == player)
        for r, cells in zip(shown, lines, strict=True)
    ]
    told = "\n".join("{}. {}: rating {}, won {} of {}".format(*cells) for cells in lines)
    other: GameName = "demented" if where.game == "dallas" else "dallas"
    switch: Choice[Action] = Choice("G", f"{GAMES[other]} ratings", where._replace(game=other))
    return Sheet(
        rated.title(where.game),
        rows,
        [told or "Nobody yet."],
        rated.PROVISIONAL if top else _HOW,
        [switch],
    )


def _table(db: Connection, game: GameName, player: int | None) -> tuple[list[Rating], Rating | None]:
    return ratings.top(db, game, _PLACES), ratings.of(db, game, player) if player else None


async def head_to_head_sheet(session: Session, where: Where) -> Sheet:
    assert session.player
    rows, told = [Strip(), theme.rule("Ratings")], []
    for game, title in GAMES.items():
        own = await session.read(ratings.of, game, session.player.id)
        told.append(f"{title}: {_standing(own)}.")
        rows.append(theme.rich(f" {title:<18}*{_standing(own)}*"))
    rivalries = await session.read(ratings.head_to_head, session.player.id, _RIVALS)
    rows += [Strip(), theme.rule("Head to head")]
    if not rivalries:
        return Sheet(session.player.name, [*rows, ink(" You have met nobody yet.")], told, _HOW)
    rows.append(_rivalry("Rival", "Game", "Won", "Lost", "Tied", colour=theme.RULE))
    for each in rivalries:
        colour = theme.STRONG if each.won > each.lost else theme.TEXT
        rows.append(_rivalry(each.name, GAMES[each.game], each.won, each.lost, each.tied, colour=colour))
        told.append(f"{each.name} at {GAMES[each.game]}: won {each.won}, lost {each.lost}, tied {each.tied}.")
    return Sheet(session.player.name, rows, told, rated.PROVISIONAL)


def _standing(own: Rating | None) -> str:
    if not own:
        return "not rated yet"
    return (
        f"{rated.figure(own)}, "
        + f"number {own.place}, " * bool(own.place)
        + f"won {own.wins} of {own.games}"
    )


def _rivalry(name: str, game: str, *figures: object, colour: int) -> Strip:
    rest = f"{game:<16}" + "".join(f"{figure!s:>7}" for figure in figures)
    return ink(f" {fit(name, _NAME_WIDTH)}", colour).overlaid(_NAME_WIDTH + 2, ink(rest, colour))
