"""The player's own page."""

from functools import partial

from ansi.frame import WIDTH
from door.catalog import GAMES
from door.matches.kind import load
from door.play.session import Session, message
from door.play.table_text import ordinal
from door.play.tabs import Action, Sheet, Tab, Where, browse
from door.rankings import honours, rating_tables
from door.rankings.scoring import Scoring
from door.store import careers, games, ratings
from door.store.careers import Career
from door.store.games import Game, Mode
from door.text import listed
from door.ui import parts
from door.ui.lettering import Style, style_for
from door.ui.step import Choice
from engine.money import dollars, short_dollars

_REVIEW_KEYS = "ABCDEFG"  # one for each of the latest games
_PLAQUES = 2  # to a leaf


async def show_own_page(session: Session) -> None:
    session.doing = "reading their own page"
    if session.player:
        tabs = [Tab("Games", _games), Tab("Rivals", _rivals)]
        for kind in GAMES.values():
            tabs += [Tab(name, partial(_games_own_sheet, sheet)) for name, sheet in kind.own_pages.items()]
        await browse(session, tabs, "Your page")
    elif not session.may_register:
        await session.notice("Your page", "Guests have no page.")
    elif await session.confirm(
        message("Your page", "Guests have no page."), "Register, to start one?", "Yes", "No"
    ):
        await session.register()


async def _games(session: Session, where: Where) -> Sheet:
    assert session.player
    player, today, book = session.player.id, session.today(), session.services.scorebook
    so_far = await session.read(careers.all_of, player)
    days = await session.read(careers.days_in_a_row, player, today)
    worn = await session.read(honours.of, book, player, today)
    latest = await session.read(games.latest, player, today, len(_REVIEW_KEYS))
    from_here = list(book.games.values())[where.leaf * _PLAQUES :]
    left, right, *_ = [
        _plaque(game, so_far.get(game.key, Career()).on(today.isoformat()), style_for(session.charset))
        for game in from_here
    ] + [[]]
    choices: list[Choice[Action]] = []
    rows = []
    for game in latest:
        what, key = _described(game, book.games[game.game]), ""
        if GAMES[game.game].review:
            key = _REVIEW_KEYS[len(choices)]
            choices.append(Choice(key, f"Review {what}", partial(_review, game), in_scene=True))
        rows.append(parts.Row([what, _outcome(game) + dollars(game.score)], key=key))
    table = parts.Table([parts.Column(width=WIDTH), parts.Column(right=True)], rows, "None yet")
    prompt = f"Streak: {honours.streak(days)}."
    if choices:
        prompt += session.worded(" A game's letter reviews it.", " Touch a game to review it.")
    held: list[parts.Part] = [parts.Beside(left, right), parts.Heading("Latest games"), table]
    name = ", ".join(filter(None, [session.player.name, worn.title]))
    if worn.champion:
        name += f" {honours.CHAMPIONS_MARK} Last week's champion"
    return Sheet(name, held, prompt, choices, more=len(from_here) > _PLAQUES)


def _plaque(game: Scoring, career: Career, style: Style) -> list[parts.Part]:
    subject, figure, facts = game.plaque(career)
    return [
        parts.Figure(figure, style, f"{game.title}: {subject}", hue=game.hue),
        parts.Facts([parts.Fact(name, value) for name, value in facts]),
    ]


def _described(game: Game, scoring: Scoring) -> str:
    what = scoring.daily.title if game.mode is Mode.DAILY else scoring.title
    if game.mode is Mode.SHARED:
        what += " with other callers"
    elif game.bots:
        what += f" against {listed(list(scoring.bot_names(game.bots)))}"
    if game.target and game.mode is not Mode.DAILY:
        what += f" to {short_dollars(game.target)}"
    if game.mode is Mode.PRACTICE:
        what += " (practice)"
    elif game.hinted:
        what += " (hinted)"
    return f"{game.ended or game.daily}  {what}"


def _outcome(game: Game) -> str:
    if game.given_up:
        return "quit, "
    if game.place:
        return f"{ordinal(game.place)}, "
    if game.mode is Mode.SHARED or not game.bots:
        return ""
    return "won, " if game.won and not game.hinted else "lost, "


async def _review(game: Game, session: Session) -> None:
    await load(GAMES[game.game].review)(session, game)


async def _games_own_sheet(reference: str, session: Session, where: Where) -> Sheet:
    sheet: Sheet = await load(reference)(session, where)
    return sheet


async def _rivals(session: Session, where: Where) -> Sheet:
    assert session.player
    player, every_game = session.player.id, session.services.scorebook.games
    rated = [
        parts.Fact(game.title, _rated(await session.read(ratings.of, key, player)))
        for key, game in every_game.items()
    ]
    rivalries = await session.read(ratings.head_to_head, player, where.room - len(rated) - 5)
    rows = [
        parts.Row(
            [each.name, every_game[each.game].title, str(each.won), str(each.lost), str(each.tied)],
            "strong" if each.won > each.lost else "plain",
        )
        for each in rivalries
    ]
    figures = [parts.Column(heading, right=True, width=5) for heading in ("Won", "Lost", "Tied")]
    table = parts.Table([parts.Column("Rival", width=36), parts.Column("Game"), *figures], rows)
    held: list[parts.Part] = [parts.Heading("Ratings"), parts.Facts(rated), parts.Heading("Head to head")]
    if not rows:
        return Sheet(session.player.name, [*held, parts.Text("You have met nobody yet.")], rating_tables.HOW)
    return Sheet(session.player.name, [*held, table], rating_tables.PROVISIONAL)


def _rated(own: ratings.Rating | None) -> str:
    if not own:
        return "not rated yet"
    place = f"number {own.place}, " if own.place else ""
    return f"{rating_tables.figure(own)}, {place}won {own.wins} of {own.games}"
