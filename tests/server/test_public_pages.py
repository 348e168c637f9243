"""The Gazette and the score tables for the web: as files, and on the web port."""

import asyncio
import gzip
import re
from contextlib import closing
from datetime import date, timedelta
from html.parser import HTMLParser
from random import Random
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from door.lobby import bulletins
from door.lobby.entry import make_services
from door.server.public_pages import PublicPages
from door.settings import Settings
from door.store import boasts, room
from door.store.tables import chat, seating
from door.store.tables.model import Terms
from door.store.threads import Store
from door.ui import document
from door.workers.bot_pool import BotPool
from tests.gazette.town import Town
from tests.support.clocks import held_at
from tests.support.saves import BOOK, book_demented, write
from tests.support.web import WELCOME, Page, web_server

MARKUP = '<b onclick="x">&amp;</b>'


class Read(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(page.decode("ascii"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += f"{data}\n"


def test_each_bulletin_is_a_page_by_itself_in_which_a_name_stays_text(install):
    install.settings(games='bulletins = "out"')
    for number, name in enumerate((MARKUP, "山田|07", "Tess Terwilliger"), 20):
        book_demented(install, name, 1000 * number, number, date.today() - timedelta(40))
    install.query("UPDATE callers SET name_key = 'secret' WHERE name_key != 'tess terwilliger'")
    install.run("pin", MARKUP)
    assert install.run("bulletins").returncode == 0

    folder = install.data / "out"
    pages = {path.stem: Read(path.read_bytes()) for path in folder.glob("*.html")}
    assert pages.keys() == {path.stem for path in folder.glob("*.ans")}
    for page in pages.values():
        assert "style" in page.tags and not page.attributes & {"onclick", "href", "src"}
        assert "Terwilliger" not in page.text
    assert {MARKUP, "山田|07", "Tess T."} <= set(pages["dd-demented"].text.splitlines())
    assert "Tess T." in pages["dd-fame"].text and MARKUP in pages["dd-gazette"].text
    assert "Tess Terwilliger" in (folder / "dd-demented.txt").read_text()


async def test_no_page_of_a_busy_board_has_a_real_name_or_a_boast_that_the_settings_hide(tmp_path):
    def pages(chat="free"):
        settings = Settings(tmp_path)
        settings = settings._replace(tables=settings.tables._replace(chat=chat))
        files = bulletins.every_file(town.db, BOOK, settings, town.resources.clock)
        return {name: data.decode("latin-1") for name, data in files.items()}

    async with Town(tmp_path) as town:
        await town.open(4)
        for _ in range(3):
            await town.day()
        today = town.issue()
        story = next(story for story in today.stories if story.winner)
        boasts.add(town.db, town.player(story.winner), today.day - timedelta(1), story.event, "Mine alone")
        town.db.execute("UPDATE players SET name = name || ' Surname', name_key = name_key || ' surname'")
        town.db.execute("UPDATE callers SET name_key = (SELECT name_key FROM players WHERE id = player)")

        files = pages()
        assert (
            "Surname" in files["dd-gazette.txt"]
            and f"Mine alone&quot; - {story.winner} S." in files["dd-gazette.html"]
        )
        assert not [
            name for name, text in files.items() if name.endswith(".html") and "surname" in text.lower()
        ]
        assert not any("Mine alone" in pages(chat)["dd-gazette.html"] for chat in ("phrases", "off"))


async def test_neither_page_tells_of_a_private_table(tmp_path):
    async def pages():
        services = make_services(town.settings, town.resources.store, town.clock, Random(1), BotPool())
        return {path: Read(page).text for path, (page, _) in (await PublicPages(services).edition()).items()}

    async with Town(tmp_path) as town:
        await town.open(0)
        ann, bob = town.player("Annabel"), town.player("Bobbin")
        await town.night()
        table = await town.share((ann, 8), (bob, 8), private=True)
        chat.say(town.db, ann, table, "Between ourselves", town.now)
        await town.tables.write(
            seating.open_table, ann, Terms("dallas", private=True), town.tables.circumstances()
        )
        await town.night()

        shown = await pages()
        assert not re.search("Annabel|Bobbin", shown["/gazette"])
        codes = [code for (code,) in town.db.execute("SELECT code FROM tables")]
        assert not re.search("|".join(["Between ourselves", *codes]), "".join(shown.values()))

        await town.share((ann, 8), (bob, 8))
        await town.night()
        assert re.search("Annabel|Bobbin", (await pages())["/gazette"])


def test_the_web_port_serves_both_under_the_pages_own_policy(install):
    book_demented(install, "Tess Terwilliger", 5000, 20)
    install.query("UPDATE callers SET name_key = 'tess terwilliger'")
    server = web_server(install)
    links = Page(server).expect(WELCOME).facts["links"]
    with urlopen(server.url) as answer:
        policy = answer.headers["Content-Security-Policy"]

    for (_, address), words in zip(links, ("The Gazette", "Tess T."), strict=True):
        with urlopen(
            Request(f"{server.url}/{address}?from=x", headers={"Accept-Encoding": "gzip"})
        ) as answer:
            page = Read(gzip.decompress(answer.read()))
        assert answer.headers["Content-Security-Policy"] == policy
        assert words in page.text and "Terwilliger" not in page.text
        assert "style" not in page.tags | page.attributes
    with urlopen(f"{server.url}/scores/") as answer:
        assert answer.url == f"{server.url}/scores"
    with urlopen(f"{server.url}/document.css") as answer:
        assert answer.read().decode() == document.STYLE
    assert install.query("SELECT count(*) FROM presence") == [(0,)]


def test_without_guests_there_are_no_such_pages_and_no_links(install):
    install.settings("[room]\nguests = false")
    server = web_server(install)
    assert Page(server).expect(WELCOME).facts["links"] == []
    for path in ("gazette", "scores"):
        with pytest.raises(HTTPError, match="404") as refused:
            urlopen(f"{server.url}/{path}")
        refused.value.close()


async def test_a_flood_shares_one_reading_until_that_is_stale(install):
    install.ensure_store()
    clock = held_at(date.today())
    with closing(await Store.open(install.store)) as store:
        public = PublicPages(make_services(Settings(install.data), store, clock, Random(1), BotPool()))
        (first,) = {public.edition() for _ in range(1000)}
        await first
        await asyncio.to_thread(write, install, lambda db: room.pin(db, "Roof repairs"))
        assert public.edition() is first
        clock.leap(3)
        assert b"Roof repairs" in (await public.edition())["/gazette"][0]
