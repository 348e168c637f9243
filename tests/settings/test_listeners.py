"""The address that each port listens on."""

import pytest

from door.settings.listeners import listeners
from door.settings.reader import read_settings
from tests.support.program import free_port
from tests.support.servers import listening


def read(text, folder):
    return read_settings(text.encode(), folder, folder)


@pytest.mark.parametrize(
    ("server", "web", "host"),
    [
        ("0.0.0.0", "", "0.0.0.0"),
        ("0.0.0.0", "proxies = ['127.0.0.1']", "127.0.0.1"),
        ("192.0.2.1", "proxies = ['127.0.0.0/8', '::1']", "127.0.0.1"),
        ("0.0.0.0", "proxies = ['::1']", "::1"),
        ("::", "proxies = ['127.0.0.1', '::1']", "::1"),
        ("localhost", "proxies = ['::1']", "localhost"),
        ("0.0.0.0", "proxies = ['127.0.0.1', '192.0.2.7']", "0.0.0.0"),
        ("0.0.0.0", "proxies = ['127.0.0.1']\norigins = ['https://bbs.example']", "0.0.0.0"),
        ("0.0.0.0", "proxies = ['127.0.0.1']\nhost = '192.0.2.1'", "192.0.2.1"),
    ],
)
def test_behind_a_proxy_on_this_machine_the_web_port_is_not_public(tmp_path, server, web, host):
    settings = read(f"[server]\nhost = '{server}'\n[ssh]\nport = 22\n[web]\nport = 80\n{web}", tmp_path)
    assert listeners(settings) == [
        ("server.port", server, 2323),
        ("ssh.port", server, 22),
        ("web.port", host, 80),
    ]


@pytest.mark.parametrize(
    ("web", "site"),
    [
        ("host = 'cards.example'", "http://cards.example:80"),
        ("host = '0.0.0.0'", ""),
        ("proxies = ['127.0.0.1']", ""),
        ("proxies = ['127.0.0.1']\npublic_url = 'https://cards.example'", "https://cards.example"),
    ],
)
def test_a_tables_link_names_only_an_address_that_callers_can_use(tmp_path, web, site):
    assert read(f"[web]\nport = 80\n{web}", tmp_path).site == site


def test_each_port_listens_on_its_own_host(install):
    install.settings("[ssh]\nhost = '127.0.0.2'\n[web]\nhost = '127.0.0.3'")
    server = install.serve("--ssh-port", 0, "--web-port", 0)
    said = "".join(server.process.stdout.readline() for _ in range(4))
    assert "yourname@127.0.0.2" in said and "http://127.0.0.3:" in said
    assert sorted(host for host, _ in listening(server)) == ["127.0.0.1", "127.0.0.2", "127.0.0.3"]


def test_flags_that_clash_are_named(install):
    port = free_port()
    done = install.run("serve", "--port", port, "--web-port", port)
    assert done.returncode == 5 and f"web.port and server.port are both {port}" in done.stderr
