import shutil

import pytest

from tests.support.terminal import PATIENCE
from tests.web.tabs import SIZES, Tab

_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # the first takes far less CPU
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    if not path:
        pytest.skip("Chromium is not installed, so the page was not tried in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium):
    """Opens a URL in a browser that has never been there. An error on its console fails the test."""
    contexts, errors = [], []

    def open_tab(url, size="desktop", context=None):
        width, height = SIZES[size]
        phone = size != "desktop"
        if not context:
            context = chromium.new_context(
                viewport={"width": width, "height": height}, has_touch=phone, is_mobile=phone
            )
            context.set_default_timeout(PATIENCE * 1000)
            contexts.append(context)
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on(
            "console",
            lambda said: said.type == "error" and "WebSocket" not in said.text and errors.append(said.text),
        )
        return Tab(page, url, phone)

    yield open_tab
    for context in contexts:
        context.close()
    assert not errors
