"""What a page was storing at the moment when it was left."""

import pytest
from driver import wait_for

# Each of these begins a transaction that has more to do until Back returns to the page.
WRITING = """storage.transact("values", "readwrite", async (store) => {
  while (!isBack) begun(await storage.resultOf(store.put(true, "test")));
})"""
CREATING_THE_DATABASE = """storage.deleteDatabase().then(() => {
  const { createObjectStore } = IDBDatabase.prototype;
  const keepBusy = (store) => isBack || (store.count().onsuccess = () => begun(void keepBusy(store)));
  IDBDatabase.prototype.createObjectStore = function (...parts) {
    keepBusy(createObjectStore.apply(this, parts));
  };
  return storage.readValue("test");
})"""


def begin(app, work):
    """Returns once the work is under way. `window.outcome` will say how it ended."""
    module = "`${location.origin}/assets/${document.documentElement.dataset.version}/browser/storage.js`"
    app.evaluate(f"""import({module}).then((storage) => new Promise((begun) => {{
      let isBack = false;
      addEventListener("pageshow", () => (isBack = true), {{ capture: true }});
      {work}.then(() => "done", String).then((outcome) => (window.outcome = outcome));
    }}))""")


@pytest.mark.engines("webkit")
@pytest.mark.parametrize("work", [WRITING, CREATING_THE_DATABASE], ids=["writing", "creating"])
def test_a_page_in_the_back_forward_cache_does_not_block_the_next(app, episodes, work):
    app.open("/device")
    app.sees(".verdict", "Nothing is kept yet")
    begin(app, work)
    app.open(f"/items/{episodes[0]}")
    app.click(".keep")
    app.until("$('.keep').ariaPressed === 'true'")

    # Only a page that comes from the cache goes on with its work.
    app.evaluate("history.back()")
    assert app.until("window.outcome") == "done"


def test_the_last_positions_are_kept_offline(app, server, episodes, book):
    episode = episodes[0]
    app.keep(episode, book)
    server.stop()

    app.read(book)
    # The reader saves a second after a move, so the page is left sooner than that.
    app.evaluate(
        """new Promise((moved) => {
      $(".sheet .shown iframe").contentWindow.addEventListener("scroll", () => moved((location.href = args[0])));
      $("[data-read=nextByButton]").click();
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
