import pytest

from tests.support.web import web_server
from tests.web import windows
from tests.web.tabs import Tab


@pytest.fixture(scope="package")
def chromium():
    if not windows.chromium_path():
        pytest.skip("Chromium is not installed, so the page was not tried in a browser")
    with windows.chromium() as browser:
        yield browser


@pytest.fixture
def server(install):
    return web_server(install)


@pytest.fixture
def browse(chromium, install):
    """Opens a URL in a browser that has never been there. An error on its console fails the test.

    It closes before the install does, whose server would wait for it.
    """
    contexts, errors = [], []

    def note(said):
        if said.type == "error" and "WebSocket" not in said.text and "DISCONNECTED" not in said.text:
            errors.append(said.text)

    def open_tab(url, size="small", context=None, **options):
        if not context:
            contexts.append(context := windows.new_context(chromium, size, **options))
        window = windows.Chromium(context, phone=size != "desktop")
        window.page.on("pageerror", errors.append)
        window.page.on("console", note)
        return Tab(window, url)

    yield open_tab
    for context in contexts:
        context.close()
    assert not errors
