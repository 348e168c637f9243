import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

from door.store import threads
from door.store.threads import Store

COMMIT = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('CREATE TABLE news (line)')"


async def test_a_commit_by_another_process_is_reported(tmp_path):
    with closing(await Store.open(tmp_path / "store.db")) as store:
        changed = asyncio.Event()
        store.on_change(changed.set)
        subprocess.run([sys.executable, "-c", COMMIT, tmp_path / "store.db"], check=True)
        await asyncio.wait_for(changed.wait(), 10)
        assert await store.read(lambda db: db.execute("SELECT * FROM news").fetchall()) == []


async def test_own_writes_are_not_reported_and_a_listener_can_leave(tmp_path):
    with closing(await Store.open(tmp_path / "store.db")) as store:
        heard, changed = [], asyncio.Event()
        leave = store.on_change(lambda: heard.append("change"))
        await store.write(lambda db: db.execute("CREATE TABLE news (line)").close())
        await asyncio.sleep(3 * threads.WATCH_SECONDS)
        leave()
        store.on_change(changed.set)
        with closing(sqlite3.connect(tmp_path / "store.db")) as other:
            other.execute("DROP TABLE news")
        await asyncio.wait_for(changed.wait(), 10)
        assert heard == []
