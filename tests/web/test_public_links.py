"""From the first screen to the public pages and back, in Chromium, which would report any refused style."""

import pytest


@pytest.mark.parametrize("size", ["small", "desktop"])
def test_a_visitor_reads_the_gazette_and_the_scores_and_comes_back_to_play(browse, server, size):
    tab = browse(server.url, size).expect("Welcome")
    page = tab.page
    page.get_by_role("link", name="Today's Gazette").click()
    page.get_by_role("heading", name="The Gazette", exact=True).wait_for()
    assert (
        page.locator(".paper").evaluate("it => getComputedStyle(it).backgroundColor") == "rgb(170, 170, 170)"
    )
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="Scores").click()
    page.get_by_text("No scores yet").wait_for()
    page.get_by_role("link", name="Play").click()
    page.wait_for_url(f"{server.url}/")
    assert not tab.open().guest().page.locator("#links").is_visible()
