"""The servers under load, each in a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager
from typing import IO, NamedTuple

from tests.bench import children
from tests.bench.report import Invalid


class Server(NamedTuple):
    pid: int
    port: int
    banner: IO[str]  # what it prints after its first line

    def cpu_seconds(self):
        """Its own with its threads', and its workers'."""
        workers = children.children_of(self.pid)
        return children.cpu_seconds(self.pid), sum(map(children.cpu_seconds, workers))

    def resident_kib(self):
        """Its own, and its workers'."""
        workers = children.children_of(self.pid)
        return children.resident_kib(self.pid), sum(map(children.resident_kib, workers))


def double_dealer(data, *flags, root=children.ROOT):
    """Every default stands, unless `data` has a settings file."""
    return _serving(["-m", "door", "serve", "--port", 0, "--data", data, *flags], data, root)


def baseline(folder):
    return _serving(["-m", "tests.bench.baseline"], folder)


@contextmanager
def _serving(words, folder, root=children.ROOT):
    errors = folder / "stderr"
    with (
        errors.open("w") as file,
        children.child(
            [sys.executable, *words], cwd=root, stdout=subprocess.PIPE, stderr=file, text=True
        ) as process,
    ):
        found = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
        if not found:
            raise Invalid(f"the server did not start:\n{errors.read_text()}")
        try:
            yield Server(process.pid, int(found[1]), process.stdout)
        except Exception as error:
            error.add_note(f"The server's last words:\n{errors.read_text()[-2000:]}")
            raise
