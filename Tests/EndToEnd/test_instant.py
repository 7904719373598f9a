"""A screen begins with what the device has of it, before the server has answered."""

import re

from driver import wait_for
from playwright.sync_api import expect
from server import PASSWORD

HAS_COPY = """async ([path, text]) => {
  const copy = await caches.match(path, { cacheName: "satchel-pages" });
  return (await copy?.text())?.includes(text) ?? false;
}"""


def wait_for_copy(phone, path, text):
    wait_for(lambda: phone.page.evaluate(HAS_COPY, [path, text]))
    phone.let_new_worker_take_over()


def hold(page, path):
    """Keeps the app's requests for a page from the server until the result is called."""
    page.evaluate(
        """(path) => {
          const original = fetch;
          const released = new Promise((resolve) => (globalThis.release = resolve));
          globalThis.fetch = async (url, options) => (url === path && (await released), original(url, options));
        }""",
        path,
    )
    return lambda: page.evaluate("release()")


def test_a_tab_shows_its_copy_and_is_then_brought_up_to_date(phone, server, episodes):
    page = phone.page
    server.change(type="queue", item=episodes[0])
    wait_for_copy(phone, "/shelves/queue", "Episode 1")
    release = hold(page, "/shelves/queue")
    server.change(type="queue", item=episodes[1])
    phone.go("Up next")
    expect(page.locator("main .title")).to_have_text(["Episode 1"])
    page.locator("main .title").focus()

    release()
    expect(page.locator("main .title")).to_have_text(["Episode 1", "Episode 2"])
    expect(page.locator("main .title").first).to_be_focused()
    page.go_back()
    expect(page).to_have_url(f"{phone.origin}/")


def test_what_is_found_in_the_copy_of_search_stays_when_its_page_arrives(phone, episodes):
    page = phone.page
    wait_for_copy(phone, "/search", "search")
    release = hold(page, "/search")
    phone.go("Search")
    page.locator("#search input").fill("epi")
    expect(phone.row("Episode 1")).to_be_visible()

    release()
    expect(page.locator("body.loading")).to_have_count(0)
    expect(page).to_have_url(re.compile("q=epi$"))
    expect(phone.row("Episode 1")).to_be_visible()


def test_a_row_opens_with_its_title_and_can_be_played_before_its_page_is_there(phone, episodes):
    page = phone.page
    page.goto("/library?kind=episode")
    release = hold(page, f"/items/{episodes[0]}")
    page.get_by_role("link", name="Episode 1", exact=True).click()
    expect(page.locator("article[aria-busy] h1")).to_have_text("Episode 1")
    expect(page).to_have_url(re.compile(f"/items/{episodes[0]}$"))
    phone.press("Play Episode 1")
    wait_for(lambda: phone.audio("currentTime") > 0)

    release()
    expect(page.get_by_label("Add a tag")).to_be_visible()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Library")


def test_the_app_opens_with_its_copy_of_home_while_the_server_is_silent(phone, gateway, server, episodes):
    server.change(type="queue", item=episodes[0])
    wait_for_copy(phone, "/", "Episode 1")
    wait_for(lambda: any(item["title"] == "Episode 1" for item in phone.known_items()))
    gateway.is_silent = True
    phone.restart()
    assert "Episode 1" in phone.page.goto("/").text()
    phone.status("Offline")
    expect(phone.page.locator("[data-drawn] .title")).to_have_text(["Episode 1"])


def test_the_next_user_never_gets_a_copy_of_the_one_before(phone, satchel, server, episodes):
    satchel.run("user", "add", "guest", stdin=PASSWORD)
    server.change(type="queue", item=episodes[0])
    wait_for_copy(phone, "/", "Episode 1")
    phone.context.clear_cookies()
    phone.enter("guest")
    assert "Episode 1" not in phone.page.goto("/").text()
    expect(phone.page.locator("h1")).to_have_text("Welcome to Satchel")


def test_a_page_names_every_script_that_it_starts_with_and_no_reader_or_map(visitor):
    page = visitor.page
    named = page.locator("[rel=modulepreload]").evaluate_all("(links) => links.map((link) => link.href)")
    resources = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    loaded = [url for url in resources if url.endswith(".js")]
    # What makes the app work offline starts later, in the background.
    assert [url for url in set(loaded) - set(named) if "/offline/" not in url] == []
    assert set(named) <= set(loaded)
    assert [url for url in named if re.search("/(reader|places|photos|screens)/", url)] == []
