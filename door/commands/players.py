"""Players and their scores: `players`, `scores`, `bulletins` and `season`.

The store is never held while the sysop thinks: each action reads, asks, and only then writes.
"""

import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass
from ipaddress import ip_address

from door.admin import players
from door.admin.install import Install, message
from door.catalog import scorebook
from door.commands import console, options
from door.errors import BAD_SETTINGS, BAD_USAGE, Failure
from door.labels import NAMELESS, visible
from door.league import tables as league_tables
from door.log import board_time
from door.rankings import rating_tables, score_tables
from door.rankings.score_tables import Honour, Ranking
from door.rankings.scoring import Scoring
from door.store import league, ratings, seasons, sysop
from door.store.ratings import Rating
from door.store.sign_ins import SignIn
from door.text import printable

_WHO = "a name, or the id that `list` shows"
_HEADINGS = ["Id", "Name", "From", "Registered", "Games", "Last call", "Signs in by", ""]


def add_players(parser: ArgumentParser) -> None:
    options.add_data(parser)
    parser.set_defaults(action=_list, json=False)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")

    def add(name: str, action: console.Action, text: str, /, **words: str) -> ArgumentParser:
        sub = console.add_action(actions, name, action, text)
        for word, meaning in words.items():
            sub.add_argument(word, metavar=word.upper(), help=meaning)
        if words:
            console.add_yes(sub)
        sub.set_defaults(yes=False)
        return sub

    for each in (parser, add("list", _list, "list every player (the default)")):
        each.add_argument("--json", action="store_true", help="list for programs to read")
    add("rename", _rename, "change the name that a player is shown by", player=_WHO, name="the new name")
    add("merge", _merge, "make two players one", player="the one that goes", into="the one that stays")
    ban = add("ban", _ban, "end a player's call, shut them out and take them off the tables", player=_WHO)
    ban.add_argument("--reason", default="", metavar="TEXT", help="what the player is told")
    add("unban", _unban, "let a player back in, with their scores", player=_WHO)
    add("silence", _silence, "keep a player from chatting", player=_WHO)
    add("unsilence", _unsilence, "let a player chat again", player=_WHO)
    grant = add("sysop", _sysop, "give an account the sysop's menu, over SSH or TLS", player=_WHO)
    grant.add_argument("--off", action="store_true", default=False, help="take it away")
    add("delete", _delete, "forget a player and all their games", player=_WHO)
    add("password", _password, "set an account's password, typed or from standard input", player=_WHO)


def run_players(args: Namespace) -> int:
    urgent = args.action in (_list, _ban, _silence, _unsilence, _password, _sysop)
    install = console.install_in_any_case(args) if urgent else console.install(args)
    args.action(args, install)
    if args.action not in (_list, _password, _silence, _unsilence, _sysop):
        console.rewrite_bulletins(install)
    return 0


def _list(args: Namespace, install: Install) -> None:
    everyone = players.everyone(install)
    if args.json:
        console.print_json(list(map(_player_facts, everyone)))
    else:
        console.print_columns([_HEADINGS, *map(_player_cells, everyone)], left=(1, 2, 3, 5, 6, 7))


def _player_facts(profile: players.Profile) -> dict[str, object]:
    player, ways, call, silenced, is_sysop = profile
    return {
        "id": player.id,
        "name": player.name,
        "board": player.board,
        "registered": player.registered,
        "games": player.games,
        "banned": bool(player.banned),
        "silenced": silenced,
        "sysop": is_sysop,
        "last_call": call and board_time(call.began).isoformat(timespec="seconds"),
        "last_way": call and call.way,
        "sign_ins": [way._asdict() for way in ways],
    }


def _player_cells(profile: players.Profile) -> list[str]:
    player, ways, call, *_ = profile
    last_call = f"{board_time(call.began):%Y-%m-%d %H:%M} {call.way}" if call else "-"
    cells = [
        profile.origin,
        player.registered,
        str(player.games),
        last_call,
        "; ".join(map(_way_text, ways)),
        profile.state,
    ]
    return [str(player.id), player.name if visible(player.name) else NAMELESS, *map(printable, cells)]


def _way_text(way: SignIn) -> str:
    place = f"{way.board} user {way.number}" if way.number else way.board
    return f"{place or way.way} as {way.name}"


def _rename(args: Namespace, install: Install) -> None:
    console.say(players.rename(install, players.find(install, args.player), args.name))


def _merge(args: Namespace, install: Install) -> None:
    old, kept = players.find(install, args.player), players.find(install, args.into)
    with install.reading() as db:
        sysop.check_merge(db, old.id, kept.id)
    console.confirm(
        args,
        "Of two tries at one Daily Deal the later is deleted, and of two saved games the older is ended.\n"
        f"Merge {old} into {kept}? This cannot be undone.",
    )
    console.say(players.merge(install, scorebook(), old, kept))


def _ban(args: Namespace, install: Install) -> None:
    player, reason = players.find(install, args.player), message(args.reason)
    console.confirm(args, f"Ban {player} and take them off the tables?")
    address = players.address(install, player)
    console.say(players.ban(install, scorebook(), player, reason))
    if address and not ip_address(address).is_loopback:  # which is every caller's, behind an unlisted proxy
        print(f"To keep them from coming back under another name:  doubledealer bans add {address} --for 7d")


def _unban(args: Namespace, install: Install) -> None:
    console.say(players.unban(install, scorebook(), players.find(install, args.player)))


def _silence(args: Namespace, install: Install) -> None:
    console.say(players.set_silenced(install, players.find(install, args.player), True))


def _unsilence(args: Namespace, install: Install) -> None:
    console.say(players.set_silenced(install, players.find(install, args.player), False))


def _sysop(args: Namespace, install: Install) -> None:
    console.say(players.set_sysop(install, players.find(install, args.player), not args.off))


def _delete(args: Namespace, install: Install) -> None:
    player = players.find(install, args.player)
    console.confirm(args, f"Delete {player} and their games ({player.games})? This cannot be undone.")
    console.say(players.delete(install, player))


def _password(args: Namespace, install: Install) -> None:
    player = players.find(install, args.player)
    players.must_have_password(player)
    console.confirm(args, f"Replace the password of {player}?")
    console.say(players.set_password(install, player, _new_password()))


def _new_password() -> str:
    """Never from the command line, where other users and the shell's history would see it."""
    try:
        if console.can_ask():
            password = getpass("New password: ")
            if getpass("Once more: ") != password:
                raise Failure("The two passwords differ. Nothing was changed.")
        else:
            password = sys.stdin.readline().rstrip("\r\n") if sys.stdin else ""
    except (EOFError, UnicodeError):
        password = ""
    return password


def add_scores(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--top",
        type=options.whole_number(1, 1_000_000),
        default=100,
        metavar="N",
        help="rows in a table (default: 100)",
    )
    options.add_data(parser)


def run_scores(args: Namespace) -> int:
    install = console.install(args)
    with install.reading() as db:
        today, book = install.today(), scorebook()
        current = score_tables.every_table(db, book, today, limit=args.top)
        hall = score_tables.hall_of_fame(db, book, today)
        tops = {game: top for game in book.games.values() if (top := ratings.top(db, game.key, args.top))}
        member, league_week = league.membership(db), league_tables.latest_tables(db, book, today, args.top)
        league_all = league_tables.every_table(db, book, today, args.top)
    if args.json:
        found: dict[str, object] = {
            "tables": list(map(_table_facts, current)),
            "hall_of_fame": list(map(_table_facts, hall)),
        }
        if tops:
            found["ratings"] = [_rating_facts(game, top) for game, top in tops.items()]
        if member:
            found["league"] = {"name": member.name, "tables": list(map(_league_facts, league_all))}
        console.print_json({"today": today.isoformat(), **found})
    else:
        _print_scores([table for table in current if table.rows], tops, hall)
        for table in league_week:
            if member and table.lines:
                console.say(f"\n{member.name}: {table.title}")
                names = range(1, len(table.headings()) - len(table.contest.columns))
                console.print_columns([table.headings(), *map(table.cells, table.lines)], left=names)
    return 0


def _league_facts(table: league_tables.Table) -> dict[str, object]:
    def facts(line: league_tables.Line) -> dict[str, object]:
        player = {"player": line.player, "name": line.row.name} if line.player else {}
        figures = {
            each.json_name or each.field: getattr(line.row, each.field) for each in table.contest.columns
        }
        return {
            "place": line.row.place,
            **player,
            "board": line.board_name,
            "board_id": line.board,
            **figures,
        }

    about = {"contest": table.contest.key, "span": table.span, "period": table.period}
    return {**about, "provisional": table.provisional, "rows": list(map(facts, table.lines))}


def _table_facts(table: Ranking | Honour) -> dict[str, object]:
    fields = {"player": "player"} | {
        each.json_name or each.field: each.field for each in score_tables.columns(table.contest)
    }
    rows = [{name: getattr(row, field) for name, field in fields.items()} for row in table.rows]
    return {"contest": table.contest.key, "span": table.span, "period": table.period, "rows": rows}


def _rating_facts(game: Scoring, top: list[Rating]) -> dict[str, object]:
    return {"game": game.key, "rows": [each._asdict() | {"provisional": each.provisional} for each in top]}


def _print_scores(current: list[Ranking], tops: dict[Scoring, list[Rating]], hall: list[Honour]) -> None:
    if not (current or tops or hall):
        print("No scores yet.")
    for table in current:
        columns = score_tables.columns(table.contest)
        console.say(table.title)
        console.print_columns(
            [
                [column.heading for column in columns],
                *([column.show(row) for column in columns] for row in table.rows),
            ],
            left=[1],
        )
        print()
    for game, top in tops.items():
        print(rating_tables.title(game))
        console.print_columns([rating_tables.HEADINGS, *map(rating_tables.cells, top)], left=[1])
        print()
    if hall:
        print("Hall of fame")
        lines = [line for honour in hall for line in honour.hall_cells()]
        console.print_columns([score_tables.HALL_COLUMNS, *lines], left=(0, 1, 2))


def add_bulletins(parser: ArgumentParser) -> None:
    options.add_data(parser)


def run_bulletins(args: Namespace) -> int:
    install = console.install(args)
    if not (folder := install.settings.games.bulletins):
        raise Failure("There is nowhere to write them: set games.bulletins to a folder.", BAD_SETTINGS)
    console.rewrite_bulletins(install, "The")
    console.say(install.done(f"The bulletins in {folder} are up to date."))
    return 0


def add_season(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name",
        metavar="NAME",
        nargs="*",
        help="what the season that begins now is called (default: list them)",
    )
    parser.add_argument("--undo", action="store_true", help="take back the season in play; no score is lost")
    console.add_yes(parser)
    options.add_data(parser)


def run_season(args: Namespace) -> int:
    name = " ".join(args.name)
    if args.name and args.undo:
        raise Failure("Give a name or --undo, not both.", BAD_USAGE)
    if name.lower() == "undo":
        raise Failure("To take a season back, use --undo. Nothing was changed.", BAD_USAGE)
    install = console.install(args)
    if args.undo:
        _undo_season(args, install)
    elif args.name and name.lower() != "list":
        _begin_season(args, install, name)
    else:
        _list_seasons(install)
    return 0


def _list_seasons(install: Install) -> None:
    if every := players.every_season(install):
        rows = [[season.name, season.ended or "in play"] for season in every]
        console.print_columns([["Season", "Ended"], *rows], left=(0, 1))
    else:
        print("No season has begun. `doubledealer season NAME` begins one.")


def _begin_season(args: Namespace, install: Install, name: str) -> None:
    with install.reading() as db:
        name = seasons.checked_name(db, name)
    if console.can_ask():  # a script is not asked, and needs no --yes
        ending = "".join(f'End "{season.name}". ' for season in players.every_season(install)[-1:])
        console.confirm(args, f'{ending}Crown the leaders, and begin a season called "{name}"?')
    done, ended = players.begin_season(install, name)
    console.say(done)
    with install.reading() as db:
        champions = score_tables.champions(db, scorebook(), ended)
    if champions:
        console.say("These go into the hall of fame:")
        console.print_columns([line for honour in champions for line in honour.hall_cells()], (0, 1, 2))
    console.rewrite_bulletins(install)


def _undo_season(args: Namespace, install: Install) -> None:
    if every := players.every_season(install):
        console.confirm(args, f'Take back the season "{every[-1].name}"?')
    console.say(players.undo_season(install, scorebook()))
    console.rewrite_bulletins(install)
