"""The score tables, the hall of fame and the player's own page."""

from ansi.frame import Strip, gap, ink, join
from ansi.keys import ENTER, ESC, LEFT, RIGHT
from door.scores import words
from door.screens import scoreboard
from door.screens.session import Session
from door.store import games, scores
from door.store.page import own_page
from door.store.standings import Contest
from door.ui import theme
from door.ui.step import Choice, Page, Step
from engine.money import dollars

_TABS: list[tuple[str, Contest | None, str]] = [
    ("Demented", "money", "Each player's best game."),
    ("Accuracy", "accuracy", "Expected melds given up over a full game. Less is better."),
    ("Dallas", "points", "A win earns 1, 3 or 6 points for each opponent, by level. A loss costs 1."),
    ("Daily Demented", "daily-demented", "Today's cards: money first, then accuracy."),
    ("Daily Dallas", "daily-dallas", "Today's cards: winners first, then money."),
    ("Fame", None, "The winners of each month."),
]
_SPANS: dict[str, scores.Span] = {"T": "day", "M": "month", "A": "all"}
_PLACES = 14
_HALL_LINES = 15


async def show_scores(session: Session) -> None:
    tab, hall_page = 0, 0
    span: scores.Span = "all"
    while True:
        _, contest, note = _TABS[tab]
        choices: list[Choice[int | str]] = [
            Choice(str(i + 1), name, i, True) for i, (name, *_) in enumerate(_TABS)
        ]
        choices += [Choice(LEFT, "", (tab - 1) % len(_TABS)), Choice(RIGHT, "", (tab + 1) % len(_TABS))]
        if contest is None:
            page, more = await _hall(session, hall_page)
            choices += [Choice("N", "Next page", "N")] * more
        elif contest in scores.CONTESTS:
            page = await _table(session, contest, span)
            choices += [
                Choice(key, words.SPAN_TITLES[each].capitalize().replace("This m", "M"), key)
                for key, each in _SPANS.items()
            ]
        else:
            page = await _table(session, contest, "day")
        page = Page([page.rows[0], _tab_bar(tab), Strip(), *page.rows[1:]], page.paragraphs)
        choices += [Choice(ENTER, "Back", ESC), Choice(ESC, "", ESC)]
        answer = await session.ask(Step(page, note, choices, (("1-6", "Tables"),), "general#Scores"))
        hall_page = hall_page + 1 if answer == "N" else 0
        if answer == ESC:
            return
        if isinstance(answer, int):
            tab = answer
        else:
            span = _SPANS.get(answer, span)


def _tab_bar(chosen: int) -> Strip:
    tabs = (
        join(
            ink(f" {i + 1} ", theme.KEY),
            ink(f"»{name}«" if i == chosen else f"{name} ", theme.STRONG if i == chosen else theme.RULE),
        )
        for i, (name, *_) in enumerate(_TABS)
    )
    return join(*tabs)


async def _table(session: Session, contest: Contest, span: scores.Span) -> Page:
    player = session.player.id if session.player else None
    table = await session.read(scores.table, contest, span, session.today(), player, limit=_PLACES)
    headings = [column.heading.lower() for column in words.COLUMNS[contest]]
    lines = []
    for row in scoreboard.shown_rows(table):
        place, name, *figures = words.cells(contest, row)
        lines.append(
            f"{place}. {name}: " + ", ".join(f"{h} {f}" for h, f in zip(headings[2:], figures, strict=True))
        )
    told = "\n".join([words.title(table), *(lines or ["Nobody yet."])])
    return Page([theme.banner(words.title(table), "Scores"), *scoreboard.table_rows(table)], [told])


async def _hall(session: Session, number: int) -> tuple[Page, bool]:
    """One page of the hall of fame, and whether another follows."""
    honours = await session.read(scores.hall_of_fame, session.today())
    heading, *rows = scoreboard.hall_rows(honours)
    shown = slice(number * _HALL_LINES, (number + 1) * _HALL_LINES)
    lines = [", ".join(cells) for honour in honours for cells in words.hall_cells(honour)]
    told = "\n".join(["Hall of fame", *(lines[shown] or ["Nobody yet."])])
    return Page([theme.banner("Hall of fame", "Scores"), heading, *rows[shown]], [told]), len(
        rows
    ) > shown.stop


async def show_own_page(session: Session) -> None:
    if not session.player:
        await session.notice(
            "Your page", "Guests have no page. Call again with a name and a password to start one."
        )
        return
    own = await session.read(own_page, session.player.id, session.today(), recent=6)
    sections = {
        "Demented Dealer": [
            ("Ranked games", str(own.demented_games)),
            ("Best game", _money(own.best_money)),
            ("Fewest melds given up", words.melds(own.best_given_up_melds)),
        ],
        "Dallas": [
            ("Won and lost", f"{own.wins} - {own.dallas_games - own.wins}"),
            ("Points", str(own.points)),
            ("Best game", _money(own.best_dallas_money)),
            ("Wins in a row", f"{own.win_streak} (best {own.best_win_streak})"),
        ],
        "Latest games": [_game_line(game) for game in own.recent] or [("None yet", "")],
    }
    streak = f"Days played in a row: {own.days_in_a_row}"
    rows, told = [theme.banner(session.player.name, streak)], [f"{session.player.name}: {streak}."]
    for title, facts in sections.items():
        rows += [Strip(), theme.rule(title)]
        rows += [
            join(gap(3), ink(name).left(48), ink(value, theme.STRONG).right(25)) for name, value in facts
        ]
        told.append("\n".join([title, *(f"{name}: {value}" if value else name for name, value in facts)]))
    await session.pause(Page(rows, told), "Your page.", "Back", "general#Scores")


def _money(amount: int | None) -> str:
    return "-" if amount is None else dollars(amount)


def _game_line(game: games.Game) -> tuple[str, str]:
    what = (
        "Demented Dealer"
        if game.game == "demented"
        else f"Dallas, {theme.plural(len(game.bots), game.bots[0] if game.bots else 'bot')}"
    )
    outcome = (
        "quit, "
        if game.given_up
        else "won, "
        if game.won and not game.hinted
        else "lost, " * (game.game == "dallas")
    )
    return (
        f"{game.ended or game.daily}  {'Daily ' * bool(game.daily)}{what}{' (hinted)' * game.hinted}",
        outcome + dollars(game.score),
    )
