"""Whatever was on the screen, the painter's bytes leave exactly the new frame."""

import itertools
from random import Random

import pytest

from ansi import colours
from ansi.cells import FILLER
from ansi.charsets import ASCII, CHARSETS, CP437, SAMPLES, UTF8
from ansi.frame import HEIGHT, WIDTH, Band, Frame, Strip, gap, ink, join, strips
from ansi.painter import Painter, as_ansi, as_text
from tests.ansi.emulator import HUES, Emulator, Habits
from tests.support.depth import many

HABITS = [Habits(*each) for each in itertools.product([False, True], repeat=3)]
SIGNS = "ab#    █░─♥é漢字"
WHITE_PAPER = Habits(paper=("black", "white"))


def scribble(rng):
    text = rng.choice([" " * rng.randrange(90), "".join(rng.choices(SIGNS, k=rng.randrange(9)))])
    return ink(text, colours.on(rng.randrange(16), rng.choice([0, 0, rng.randrange(8)])))


def frames(rng, count):
    """Each a few edits away from the one before, on neighbouring rows and at the edges."""
    rows = [Strip()] * HEIGHT
    for _ in range(count):
        for y in rng.choices([0, 1, 2, HEIGHT - 2, HEIGHT - 1], k=rng.randrange(5)):
            column = rng.choice([0, rng.randrange(12), rng.randrange(WIDTH), WIDTH - 1])
            under = rng.choice([rows[y], rows[y], rows[y].part(0, column), Strip()])
            rows[y] = under.overlaid(column, scribble(rng)).left()
        yield Frame.of(rows, (rng.randrange(HEIGHT + 3), rng.randrange(WIDTH + 3)))


def assert_shows(screen, frame, charset, rows=range(HEIGHT)):
    for y in rows:
        expected = []
        for char, colour in zip(*strips(frame.rows)[y], strict=True):
            shown = charset.encode(char).decode(charset.codec).replace("\x03", "♥")
            pen = (HUES[colour & colours.HUE], bool(colour & colours.BRIGHT))
            expected.append((shown, HUES[colour >> 4], None if shown == " " else pen))
        assert [screen.look(y, x) for x in range(WIDTH)] == expected, f"row {y}"
        assert screen.buffer[y][WIDTH].data == " "
    assert (screen.cursor.y, screen.cursor.x) == frame.cursor


def replay(charset, habits, seed):
    painter, screen = Painter(charset), Emulator(charset.codec, habits)
    screen.take(b"\x1b[9;9H\x1b[1;33;45mleft by the board")
    for frame in frames(Random(seed), many(20, 60)):
        screen.take(painter.paint(frame))
        assert_shows(screen, frame, charset, (0, 1, 2, HEIGHT - 2, HEIGHT - 1))
    assert_shows(screen, frame, charset)


@pytest.mark.parametrize("name", CHARSETS)
@pytest.mark.parametrize("habits", HABITS, ids=lambda habits: "".join(str(int(h)) for h in habits[:3]))
def test_any_frames_replay_exactly(name, habits):
    replay(CHARSETS[name], habits, f"{name} {habits}")


@pytest.mark.parametrize("charset", [UTF8, ASCII], ids=["utf-8", "ascii"])
def test_a_black_on_white_terminal_shows_the_same_colours(charset):
    replay(charset, WHITE_PAPER, 1)


def test_bands_replay_exactly_whether_or_not_their_pictures_line_up():
    rng, painter, screen = Random(3), Painter(CP437), Emulator("cp437", HABITS[0])

    def strip(width):
        return ink("".join(rng.choices("ab █", k=width)), colours.on(rng.randrange(16), rng.randrange(3)))

    def touched(picture):
        return tuple(strip(each.width) if rng.random() < 0.2 else each for each in picture)

    band = Band([(gap(WIDTH),)])
    for _ in range(200):
        if rng.random() < 0.3:
            widths, height = rng.choice([(7, 4, 68), (4, 7, 68), (7, 72), (WIDTH,)]), rng.choice([1, 2, 2])
            band = Band(tuple(strip(width) for _ in range(height)) for width in widths)
        band = Band(map(touched, band))
        frame = Frame.of([band, *(strips([band]) if rng.random() < 0.2 else [band]), strip(9)])
        screen.take(painter.paint(frame))
        assert_shows(screen, frame, CP437, range(5))


def test_a_band_that_overhangs_the_screen_is_cut():
    band = Band([tuple(ink(digit * WIDTH) for digit in "12345")])
    lines = strips(Frame.of([band] * 6).rows)
    assert "".join(line.chars[0] for line in lines) == ("12345" * 5)[:HEIGHT]


def test_an_unchanged_frame_sends_nothing():
    painter = Painter(UTF8)
    for frame in frames(Random(2), 50):
        painter.paint(frame)
        assert painter.paint(Frame.of([Strip(*row) for row in frame.rows], frame.cursor)) == b""


def test_one_changed_cell_costs_a_few_bytes():
    painter, rows = Painter(CP437), [ink("x" * WIDTH, colours.GREEN)] * HEIGHT
    painter.paint(Frame.of(rows))
    rows[9] = rows[9].overlaid(40, ink("y", colours.GREEN))
    assert len(painter.paint(Frame.of(rows))) <= 16


def test_leaving_hands_back_an_empty_screen_in_its_own_colours():
    painter, screen = Painter(UTF8), Emulator("utf-8", WHITE_PAPER)
    assert painter.leave() == b""
    screen.take(painter.paint(Frame.of([ink("x" * WIDTH, colours.on(colours.YELLOW, colours.RED))], (5, 5))))
    screen.take(painter.leave() + b"$")
    assert screen.look(0, 0) == ("$", "white", ("black", False))
    assert {screen.look(y, x) for y in range(HEIGHT) for x in range(1, 80)} == {(" ", "white", None)}


@pytest.mark.parametrize("name", CHARSETS)
def test_samples_of_any_character_set_leave_no_litter(name):
    charset = CHARSETS[name]
    painter, screen = Painter(charset), Emulator(charset.codec)
    before = Frame.of([ink("X" * 70)] * len(SAMPLES))
    rows = [join(gap(47), Strip(chars, bytes([colours.WHITE]) * len(chars))) for chars in SAMPLES.values()]
    screen.take(painter.paint(before) + painter.paint(Frame.of(rows)))
    assert "X" not in "".join(map(screen.row, range(HEIGHT)))
    own = {"cp437": "├── Kv ──┤", "ascii": "+-- Kv --+"}.get(name, "├── K♥ ──┤")
    assert screen.row(list(SAMPLES).index(name)).strip() == own
    screen.take(painter.paint(before))
    assert_shows(screen, before, charset)


def test_no_sample_holds_a_byte_that_changes_the_state_of_a_latin_1_terminal():
    protect, strings_and_sequences = {0x96}, {0x90, 0x98, 0x9A, 0x9B, 0x9D, 0x9E, 0x9F}
    assert not set(ASCII.encode("".join(SAMPLES.values()))) & (protect | strings_and_sequences)


def test_files_hold_the_same_picture_with_or_without_colour():
    rows = [join(ink("漢 one", colours.YELLOW), gap(3, colours.on(0, colours.BLUE))), ink("z" * 100)]
    screen = Emulator("utf-8")
    screen.take(UTF8.encode(as_ansi(rows)))
    assert_shows(screen, Frame.of(rows, (2, 0)), UTF8)
    assert as_text(rows).replace(FILLER, "") == f"漢 one\r\n{'z' * WIDTH}\r\n"
