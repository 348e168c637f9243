"""An ordinary page on the full screen, drawn from its parts."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple, TypeVar, assert_never

from ansi import colours
from ansi.colours import on
from ansi.frame import WIDTH, Strip, gap, ink, join
from door.labels import fit
from door.ui import paper, parts, spoken, theme
from door.ui.lettering import Style, large
from door.ui.parts import Part
from door.ui.step import SCENE_HEIGHT, Area, Choice
from door.ui.theme import INKS

T = TypeVar("T")

_OWN = on(colours.WHITE, colours.BLUE)
_CHOSEN_TAB = on(colours.BLACK, colours.GREY)
_TITLE_WIDTH = 22  # of a menu's item, so that the remarks of one menu line up with the next one's
_SETTING_WIDTH = 10
_ACTION_WIDTH = 18
_BAR_WIDTH = 24
_COLUMN_HEIGHT = 8
_SPEAKER = 16
_BLOCK_MARGIN = 8
_CARD_WIDTH = 6
_ROOMY_SEATS = 3
_PLATE_WIDTH, _PILE_WIDTH = 27, 12


class _Block(NamedTuple):
    rows: Sequence[Strip]
    areas: Sequence[Area] = ()


class Page:
    """Its parts go one under another, a blank row apart where there is room. A None is skipped."""

    def __init__(self, *held: Part | None) -> None:
        self._parts = [part for part in held if part is not None]
        self._drawn: _Block | None = None

    def parts(self) -> Sequence[Part]:
        return self._parts

    def paint(self) -> Sequence[Strip]:
        return self._block().rows

    def areas(self) -> Sequence[Area]:
        return self._block().areas

    def _block(self) -> _Block:
        self._drawn = self._drawn or _fitted(self._parts)
        return self._drawn


def offer(item: parts.Item, result: T) -> Choice[T]:
    return Choice(item.key, spoken.item(item), result, in_scene=True)


def height(*held: Part) -> int:
    """The fewest rows that these take."""
    return sum(len(_draw(part, WIDTH).rows) for part in held)


def leaves(things: Iterable[T], part: Callable[[Sequence[T]], Part], room: int) -> list[Part]:
    """These things, shared out among as many parts of at most `room` rows as they need."""
    shares: list[list[T]] = [[]]
    used = 0
    for thing in things:
        rows = height(part([thing]))
        if shares[-1] and used + rows > room:
            shares.append([])
            used = 0
        shares[-1].append(thing)
        used += rows
    return [part(share) for share in shares]


def latest(lines: Sequence[parts.Said], room: int) -> parts.Talk:
    """As many as fit in so many rows."""
    kept: list[parts.Said] = []
    for line in reversed(lines):
        room -= len(_said(line))
        if room < 0:
            break
        kept.append(line)
    return parts.Talk(kept[::-1])


def _fitted(held: Sequence[Part]) -> _Block:
    """Short of room, spare pictures go first, then the blank rows from the foot up, then the oldest talk."""
    blocks = [(part, _draw(part, WIDTH)) for part in held]
    if _rows_in(blocks) > SCENE_HEIGHT:
        blocks = [each for each in blocks if not (isinstance(each[0], parts.Picture) and each[0].spare)]
    for at, (part, _) in enumerate(blocks):
        if isinstance(part, parts.Talk):
            room = SCENE_HEIGHT - _rows_in([*blocks[:at], *blocks[at + 1 :]])
            blocks[at] = part, _draw(latest(part.lines, room), WIDTH)
    rows, areas = _stacked(blocks, SCENE_HEIGHT - _rows_in(blocks))
    return _Block(rows[:SCENE_HEIGHT], [area for area in areas if area.row < SCENE_HEIGHT])


def _rows_in(blocks: Sequence[tuple[Part, _Block]]) -> int:
    return sum(len(block.rows) for _, block in blocks)


def _stacked(blocks: Sequence[tuple[Part, _Block]], spare: int) -> _Block:
    blocks = [(part, block) for part, block in blocks if block.rows or isinstance(part, parts.Space)]
    apart = [at for at, (a, b) in enumerate(pairwise(blocks), 1) if _stand_apart(a[0], b[0])][: max(spare, 0)]
    spaces = sum(isinstance(part, parts.Space) for part, _ in blocks)
    left_over = max(spare - len(apart), 0)
    rows: list[Strip] = []
    areas: list[Area] = []
    for at, (part, block) in enumerate(blocks):
        if at in apart:
            rows.append(Strip())
        if isinstance(part, parts.Space):
            share = left_over // spaces
            rows += [Strip()] * share
            left_over, spaces = left_over - share, spaces - 1
        areas += [area._replace(row=area.row + len(rows)) for area in block.areas]
        rows += block.rows
    return _Block(rows, areas)


def _stand_apart(above: Part, below: Part) -> bool:
    if isinstance(above, parts.Figure) and above.hue:
        return False
    return not (isinstance(above, parts.Heading | parts.Space) or isinstance(below, parts.Tabs | parts.Space))


def _draw(part: Part, width: int) -> _Block:
    match part:
        case parts.Title(text, note, hue, bar):
            return _Block([theme.banner(text, note, hue)] if bar else [])
        case parts.Heading(text, note):
            return _Block([theme.rule(text, note, width)])
        case parts.Text():
            return _Block(_text(part, width))
        case parts.Facts(facts):
            return _facts(facts, width)
        case parts.Figure():
            return _Block(_figure(part, width))
        case parts.Table():
            return _table(part, width)
        case parts.Tabs(tabs):
            return _tabs(tabs)
        case parts.Menu():
            return _menu(part, width)
        case parts.Cards(title, cards, note):
            return _cards([cards], [theme.rule(title, note, width)])
        case parts.Grid(rows):
            return _cards(rows, [])
        case parts.Seats(seats):
            if any(seat.piles for seat in seats):
                space = [Strip()] if len(seats) <= _ROOMY_SEATS else []
                drawn = [row for seat in seats for row in (*space, *_seat_with_piles(seat, width))]
                return _Block(drawn[len(space) :])
            return _Block(_seats(seats, width))
        case parts.Picture(rows):
            margin = gap((width - max((row.width for row in rows), default=0)) // 2)
            return _Block([join(margin, row) for row in rows])
        case parts.Chart(bars, upright):
            return _Block(_columns(bars, width) if upright else _chart(bars, width))
        case parts.Talk(lines):
            return _Block([row for line in lines for row in _said(line)])
        case parts.Log(events):
            return _Block([row for event in events for row in _event(event, width)])
        case parts.Share():
            return _Block(_share(part, width))
        case parts.Paper():
            return _Block(*paper.leaves(part)[part.leaf])
        case parts.Beside():
            return _beside(part, width)
        case parts.Form() | parts.Space():
            return _Block([])
        case _:
            assert_never(part)


def _text(part: parts.Text, width: int) -> list[Strip]:
    """Centred words that run to several lines are a block in the middle."""
    colour, rows = INKS[part.tone], []

    def wrapped(line: str, room: int) -> list[Strip]:
        if part.stressed:
            return theme.paragraph(line, room, 0, colour)
        return [ink(each, colour) for each in theme.wrap(line, room)]

    for line in part.text.splitlines():
        if not part.centred:
            rows += [join(gap(2), row) for row in wrapped(line, width - 3)]
        elif len(whole := wrapped(line, width)) == 1:
            rows.append(whole[0].centre(width))
        else:
            rows += [join(gap(_BLOCK_MARGIN), row) for row in wrapped(line, width - 2 * _BLOCK_MARGIN)]
    return rows


def _event(event: parts.Event, width: int) -> list[Strip]:
    colour = INKS[event.tone]
    if (whole := ink(f" {event.text}", colour)).width <= width:
        return [whole]
    if event.brief and (brief := ink(f" {event.brief}", colour)).width <= width:
        return [brief]
    first, *rest = theme.wrap(event.brief or event.text, width - 6)
    return [ink(f" {first}", colour), *(ink(f"     {line}", colour) for line in rest)]


def _share(part: parts.Share, width: int) -> list[Strip]:
    """Nothing shares the rows of several lines, so that a selection takes them and nothing else."""
    if "\n" not in part.text and (line := ink(f"  {part.title}: {part.text}", theme.LABEL)).width <= width:
        return [line]
    lines = [ink(each, theme.STRONG) for text in part.text.splitlines() for each in theme.wrap(text, width)]
    return [theme.rule(part.title, "", width), Strip(), *lines, Strip(), theme.rule("", "", width)]


def _facts(facts: Sequence[parts.Fact], width: int) -> _Block:
    """In a narrow column the values keep to its right edge."""
    keys = max((len(fact.key) + 1 for fact in facts if fact.key), default=0)
    names = max((ink(fact.name).width for fact in facts), default=0) + 2
    rows = []
    for fact in facts:
        lead, value = ink(f"  {fact.key}", theme.KEY).left(2 + keys), ink(fact.value, INKS[fact.tone])
        room = width - 1 - lead.width - value.width if width <= WIDTH // 2 + 1 else names
        rows.append(join(lead, ink(fact.name).left(max(room, 0)), value))
    return _Block(rows, [Area(fact.key, y, 0, width) for y, fact in enumerate(facts) if fact.key])


def _figure(part: parts.Figure, width: int) -> list[Strip]:
    colour, inner = on(INKS[part.tone], part.hue), width - 1
    rows = [ink(part.title, on(colours.WHITE, part.hue))] if part.title else []
    rows = [
        row.centre(inner, colour) for row in (*rows, *(ink(r, colour) for r in large(part.text, part.style)))
    ]
    if part.hue:
        rows.append(gap(inner, colour) if part.style is Style.ASCII else ink("▀" * inner, part.hue))
    return [join(gap(1), row) for row in rows]


def _table(table: parts.Table, width: int) -> _Block:
    headings = [column.heading for column in table.columns]
    lines = [headings, *(row.cells for row in table.rows)]
    widths = [
        column.width or max(ink(line[x]).width for line in lines) for x, column in enumerate(table.columns)
    ]
    lead = 3 if any(row.key for row in table.rows) else 1
    room = width - lead - 2
    between = 2 if sum(widths) + 2 * (len(widths) - 1) <= room else 1
    if (over := sum(widths) + between * (len(widths) - 1) - room) > 0:  # names give way, never figures
        words = [x for x, column in enumerate(table.columns) if not column.right] or [0]
        widths[max(words, key=widths.__getitem__)] -= over
    margin = max(-over, 0) // 2 if table.centred else 0

    def line(cells: Sequence[str], colour: int, mark: str = "", *, toned: bool = False) -> Strip:
        strips = [gap(margin), ink(mark, theme.KEY).left(lead)]
        for x, (cell, column, size) in enumerate(zip(cells, table.columns, widths, strict=True)):
            text = ink(fit(cell, size), INKS[column.tone] if column.tone and toned else colour)
            strips += [
                gap(between if x else 1, colour),
                (text.right if column.right else text.left)(size, colour),
            ]
        return join(*strips, gap(1, colour))

    rows, areas = [line(headings, theme.RULE)] if any(headings) else [], []
    for row in table.rows:
        if row.key:
            areas.append(Area(row.key, len(rows), 0, width))
        if row.own:
            rows.append(line(row.cells, _OWN, f"»{row.key}"))
        else:
            rows.append(line(row.cells, INKS[row.tone], f" {row.key}", toned=True))
    if table.empty and not table.rows:
        rows.append(join(gap(margin + lead + 1), ink(table.empty)))
    return _Block(rows, areas)


def _tabs(tabs: Sequence[parts.Tab]) -> _Block:
    """They close up if that keeps them to one row."""
    rows, areas = [Strip()], []
    tight = sum(ink(f" {key} {name}").width for key, name, _ in tabs)
    end = "" if tight <= WIDTH < tight + len(tabs) else " "
    for key, name, chosen in tabs:
        strip = join(ink(f" {key}", theme.KEY), ink(f" {name}{end}"))
        if chosen:
            strip = ink(f"»{key} {name}{end}", _CHOSEN_TAB)
        if rows[-1].width + strip.width - 1 > WIDTH:
            rows.append(Strip())
        areas.append(Area(key, len(rows) - 1, rows[-1].width, strip.width))
        rows[-1] = join(rows[-1], strip)
    return _Block(rows, areas)


def _menu(menu: parts.Menu, width: int) -> _Block:
    if menu.layout == "across":
        return _across(menu.items, width)
    rows: list[Strip] = []
    areas = []
    column = _title_column(menu.items, width)
    for item in menu.items:
        if rows and menu.layout == "spaced":
            rows.append(Strip())
        lines = _tall_item(item, width) if menu.layout == "tall" else [_item(item, column)]
        if menu.places:
            rows += [Strip()] * (menu.places.index(item.key) * len(lines) - len(rows))
        areas.append(Area(item.key, len(rows), 0, width, len(lines)))
        rows += lines
    return _Block(rows, areas)


def _title_column(items: Sequence[parts.Item], width: int) -> int:
    """A long title gives way to the remarks, but keeps half of the line."""
    longest = max((ink(item.title).width for item in items), default=0)
    if any(item.value for item in items):
        return max(longest + 1, _SETTING_WIDTH)
    spare = width - 8 - max((ink(item.remark).width + item.sample.width for item in items), default=0)
    return min(max(longest, min(_TITLE_WIDTH, spare)), max(spare, min(longest, width // 2)))


def _keyed_title(item: parts.Item, width: int) -> Strip:
    closed = item.state == "closed"
    chip = ink(f" {item.key} ", theme.TEXT if closed else on(colours.YELLOW, item.hue))
    title = ink(f" {fit(item.title, width)}", theme.TEXT if closed else theme.STRONG).left(width + 1)
    return join(ink(" »" if item.state == "chosen" else "  ", theme.MONEY), chip, title)


def _remark(words: str, item: parts.Item, colour: int) -> Strip:
    if item.state == "waiting":
        return ink(f"» {words}", theme.KEY)
    return ink(f"  {words}", theme.TEXT if item.state == "closed" else colour)


def _item(item: parts.Item, column: int) -> Strip:
    """Brackets as well as colour mark a setting's value."""
    options = [
        ink(f"[{each}]", theme.BAR) if each == item.value else ink(f" {each} ") for each in item.options
    ]
    value = options or [ink(f" {item.value}" if item.value else "", theme.LABEL)]
    return join(_keyed_title(item, column), *value, _remark(item.remark, item, theme.RULE), item.sample)


def _tall_item(item: parts.Item, width: int) -> list[Strip]:
    action = _remark(item.action, item, theme.MONEY if item.state == "open" else theme.TEXT)
    title = _keyed_title(item, width - 6 - max(action.width, _ACTION_WIDTH))
    return [join(title, action), ink(f"      {item.remark}", theme.RULE)]


def _across(items: Sequence[parts.Item], width: int) -> _Block:
    """In as many columns as fit."""
    strips = [join(ink(f"  {item.key} ", theme.KEY), ink(item.title)) for item in items]
    for count in range(len(strips), 0, -1):
        widths = [max(strip.width for strip in strips[x::count]) for x in range(count)]
        if sum(widths) <= width:
            break
    rows: list[Strip] = []
    areas = []
    for at, (item, strip) in enumerate(zip(items, strips, strict=True)):
        y, x = divmod(at, count)
        if not x:
            rows.append(Strip())
        areas.append(Area(item.key, y, rows[y].width + 2, strip.width - 2))
        rows[y] = join(rows[y], strip.left(widths[x] + max(width - sum(widths), 0) // count))
    return _Block(rows, areas)


def _cards(lines: Sequence[Sequence[parts.Card]], rows: list[Strip]) -> _Block:
    across, areas = WIDTH // (_CARD_WIDTH + 1), []
    for band in (line[at : at + across] for line in lines for at in range(0, len(line), across)):
        areas += [
            Area(card.key, len(rows), 1 + x * (_CARD_WIDTH + 1), _CARD_WIDTH, 3)
            for x, card in enumerate(band)
            if card.key
        ]
        for texts in zip(*((card.face, card.value or card.badge, card.key) for card in band), strict=True):
            faces = (
                ink(text, c.colour).centre(_CARD_WIDTH, c.colour) for text, c in zip(texts, band, strict=True)
            )
            rows.append(join(*(join(gap(1), face) for face in faces)))
        rows.append(Strip())
    return _Block(rows[:-1] if any(lines) else rows, areas)


def _seats(seats: Sequence[parts.Seat], width: int) -> list[Strip]:
    """Two to a line."""
    size = width // 2 - 1
    plates = [[_plate(seat, size), ink(f" {seat.remark}").left(size)] for seat in seats]
    pairs = zip_longest(plates[::2], plates[1::2], fillvalue=[Strip(), Strip()])
    return [join(gap(1), a, gap(1), b) for pair in pairs for a, b in zip(*pair, strict=True)]


def _seat_with_piles(seat: parts.Seat, width: int) -> list[Strip]:
    rows = [_plate(seat, _PLATE_WIDTH)]
    for pile in seat.piles.cards if seat.piles else ():
        chip = ink(f"{pile.face} {pile.value:>{_PILE_WIDTH - 1 - len(pile.face)}}", pile.colour)
        if rows[-1].width + chip.width >= width:
            rows.append(gap(_PLATE_WIDTH))
        rows[-1] = join(rows[-1], gap(1), chip)
    return rows


def _plate(seat: parts.Seat, width: int) -> Strip:
    end = ink(" LEADS" if seat.leads else "", on(theme.KEY, colours.BLUE))
    for score in seat.facts[:1]:
        end = join(end, ink(f" {score.value}", on(INKS[score.tone], colours.BLUE)))
    name = f" {fit(seat.name, width - 2 - end.width)} "
    if seat.free:
        return ink("░" * width, colours.BLUE).overlaid(1, ink(name, theme.STRONG))
    colour = on(theme.KEY, colours.BLUE) if seat.own else theme.BAR
    return join(ink(name, colour).left(width - end.width, theme.BAR), end)


def _chart(bars: Sequence[parts.Bar], width: int) -> list[Strip]:
    names = min(max((ink(bar.name).width for bar in bars), default=0), width // 3)
    figures = max((len(bar.figure) for bar in bars), default=0)
    length = min(_BAR_WIDTH if names else 2 * _BAR_WIDTH, width - names - figures - 6)
    rows = []
    for name, share, figure, tone, *_ in bars:
        filled = max(0, min(length, int(share * length)))
        bar = join(ink("■" * filled, theme.MONEY), ink("·" * (length - filled)))
        named = ink(fit(name, names), theme.STRONG).left(names + 2)
        rows.append(join(named, bar, ink(figure, INKS[tone]).right(figures + 2)).centre(width))
    return rows


def _columns(bars: Sequence[parts.Bar], width: int) -> list[Strip]:
    """Where there are too many, some are passed over. A group is named where there is room."""
    scale = {0: "100% ┤", _COLUMN_HEIGHT // 2: " 50% ┤"}
    room = width - 7
    if len(bars) > room:
        bars = [bars[at * (len(bars) - 1) // (room - 1)] for at in range(room)]
    pitch = min(room // max(len(bars), 1), 5)
    thick = max(1, pitch - 1)
    rows = []
    for y in range(_COLUMN_HEIGHT):
        cells = [ink(scale.get(y, "     │"), theme.RULE)]
        for bar in bars:
            halves = max(1, round(bar.share * 2 * _COLUMN_HEIGHT)) - 2 * (_COLUMN_HEIGHT - 1 - y)
            column = ink(" ▄█"[max(0, min(2, halves))] * thick, INKS[bar.tone])
            cells.append(column.right(pitch))
        rows.append(join(*cells))
    axis, marks = ink(f"  0% └{'─' * (pitch * len(bars) + 1)}", theme.RULE), Strip()
    for at, bar in enumerate(bars):
        x = 6 + pitch * at + pitch - thick
        if bar.flag:
            axis = axis.overlaid(x + (thick - 1) // 2, ink(bar.flag, theme.KEY))
        if bar.group and (at == 0 or bar.group != bars[at - 1].group) and x > marks.width:
            marks = marks.overlaid(min(x, width - len(bar.group)), ink(bar.group))
    margin = gap((width - axis.width) // 2)
    return [join(margin, row).left(width) for row in (*rows, axis, marks)]


def _said(line: parts.Said) -> list[Strip]:
    """A line of wide characters takes two rows."""
    who = fit(line.who, _SPEAKER)
    return [theme.chat_line(who, words) for words in theme.wrap(line.words, WIDTH - _SPEAKER - 3)]


def _beside(part: parts.Beside, width: int) -> _Block:
    def column(held: Sequence[Part], size: int) -> _Block:
        return _stacked([(each, _draw(each, size)) for each in held], len(held))

    left, right = column(part.left, part.width), column(part.right, width - part.width)
    rows = [join(a.left(part.width), b) for a, b in zip_longest(left.rows, right.rows, fillvalue=Strip())]
    return _Block(
        rows, [*left.areas, *(area._replace(column=area.column + part.width) for area in right.areas)]
    )
