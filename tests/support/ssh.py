"""Calls by the real OpenSSH client, on a pty. The server needs an `ssh_port`, from `port_in` its banner."""

import fcntl
import os
import re
import shutil
import subprocess
import termios

import pytest

from tests.support.program import resize
from tests.support.terminal import Terminal

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="there is no OpenSSH client")


def port_in(banner):
    return int(re.search(r"ssh -p (\d+)", banner)[1])


def command(server, name, *keys):
    options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"]
    options += ["IdentitiesOnly=yes", "IdentityAgent=none"]
    options += [f"IdentityFile={key or 'none'}" for key in keys or [None]]
    flags = [f"-o{each}" for each in options]
    return ["ssh", "-F", "/dev/null", *flags, "-p", str(server.ssh_port), "-l", name, "127.0.0.1"]


def call(server, name="somebody", key=None, *more_keys):
    return on_a_pty(server, command(server, name, key, *more_keys))


def on_a_pty(server, words):
    master, slave = os.openpty()
    resize(slave, 80, 24)
    process = subprocess.Popen(
        words,
        **dict.fromkeys(("stdin", "stdout", "stderr"), slave),
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    os.close(slave)
    return server.install.watch(Terminal(master, encoding="utf-8"), process, server)
