"""What a page was storing at the moment when it was left."""

import pytest
from driver import wait_for

# Leaves the page in the middle of a transaction that never runs out of requests.
BEGIN_TRANSACTION = """import(`${location.origin}/assets/${document.documentElement.dataset.version}/storage.js`).then(
  ({ transact, resultOf }) => new Promise((begun) => {
    let isBack = false;
    addEventListener("pageshow", () => (isBack = true));
    transact("values", "readwrite", async (store) => {
      while (!isBack) begun(await resultOf(store.put(true, "test")));
    }).then(() => (window.outcome = "stored"), (error) => (window.outcome = `failed: ${error}`));
  }))"""


@pytest.mark.engines("webkit")
def test_a_page_in_the_back_forward_cache_does_not_block_the_next(app, episodes):
    app.evaluate(BEGIN_TRANSACTION)
    app.open(f"/items/{episodes[0]}")
    app.click(".keep")
    app.until("$('.keep').ariaPressed === 'true'")

    # Only a page that comes from the cache still has its variables.
    app.evaluate("history.back()")
    assert app.until("window.outcome") == "stored"


def test_the_last_positions_are_kept_offline(app, server, episodes, book):
    episode = episodes[0]
    app.keep(episode, book)
    server.stop()

    app.read(book)
    # The reader saves a second after a move, so the page is left sooner than that.
    app.evaluate(
        """new Promise((moved) => {
      $(".sheet").addEventListener("scroll", () => moved((location.href = args[0])));
      $(".sheet").scrollTop = 600;
    })""",
        f"/items/{episode}",
    )
    app.click("main .play")
    app.plays_from(0)
    app.seek(300)
    app.plays_from(301)
    app.open("/")
    app.sees("#status", "waiting")

    server.start()
    app.until("$('#status').hidden")
    wait_for(lambda: server.json(f"items/{episode}").get("positionSeconds"))
    assert server.json(f"items/{episode}")["positionSeconds"] > 301
    assert server.json(f"items/{book}")["location"]["offset"] > 0


def test_signing_out_clears_the_device_although_earlier_pages_are_cached(app, episodes):
    app.open(f"/items/{episodes[0]}")
    app.tag("Mine")
    app.open("/settings")
    app.press("Sign out")
    app.until("location.pathname === '/sign-in'")
    assert app.evaluate("indexedDB.databases()") == []
    assert app.evaluate("Object.keys(localStorage)") == []
