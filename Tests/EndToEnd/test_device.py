"""What "On this device" says, when storage, the connection or the timing is against it."""

from driver import wait_for
from outside import Reply
from playwright.sync_api import expect
from samples import silence


def hold(method):
    """A script that keeps calls of `method` waiting, from `isHeld` until `release()`."""
    owner = method.rpartition(".")[0]
    return f"""(() => {{
      const [real, released] = [{method}.bind({owner}), new Promise((resolve) => (window.release = resolve))];
      {method} = (...values) => ((window.isHeld = true), released.then(() => real(...values)));
    }})();"""


def test_the_device_tells_the_truth(phone, gateway, episodes):
    gateway.loses = lambda request: b"bytes=8388608-" in request
    phone.keep(f"/items/{episodes[0]}")
    phone.verdict("1 item missing")
    expect(phone.row("Episode 1")).to_contain_text("cannot be reached")
    gateway.loses = lambda request: False
    phone.press("Check again")
    phone.verdict("Ready to leave")
    assert sum(b"bytes=0-4194303" in request for request in gateway.requests) == 1

    gateway.is_silent = True
    phone.page.evaluate("""async () => {
      const cache = await caches.open("satchel-pack");
      await cache.delete((await cache.keys()).find(({ url }) => url.includes("/part")));
    }""")
    phone.page.reload()
    expect(phone.row("Episode 1")).to_contain_text("The browser has removed it")
    gateway.is_silent = False
    phone.verdict("Ready to leave")

    tools = phone.context.new_cdp_session(phone.page)
    usage = phone.page.evaluate("navigator.storage.estimate().then(({ usage }) => usage)")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": gateway.origin, "quotaSize": usage + 100_000})
    phone.keep(f"/items/{episodes[1]}")
    phone.verdict("1 item missing")
    expect(phone.row("Episode 2")).to_contain_text("This device is full")

    tools.send("Storage.overrideQuotaForOrigin", {"origin": gateway.origin})
    phone.clear_storage()
    phone.page.goto("/device")
    phone.verdict("The browser cleared what was kept here")


def test_what_was_asked_for_just_before_the_connection_went_is_missing(phone, server, episodes):
    server.change(type="queue", item=episodes[1])
    phone.go("On this device")
    phone.page.get_by_label("From Up next").select_option("The next 3")
    phone.verdict("Ready to leave")
    phone.page.goto(f"/items/{episodes[2]}")
    server.stop()
    phone.press("Add to Up next")
    expect(phone.button("Remove from Up next")).to_be_visible()
    phone.verdict("1 item missing")
    expect(phone.row("Episode 3")).to_contain_text("needs a connection")
    phone.verdict("The list below says why.")


def test_the_size_limit_holds(phone, outside, episodes):
    outside["https://cdn.example/2.mp3"] = outside["https://cdn.example/3.mp3"] = Reply(silence(1200))
    phone.go("On this device")
    phone.page.get_by_label("Size limit").select_option("20 MB")
    expect(phone.page.locator("[data-rule=limit] [selected]")).to_have_text("20 MB")
    for item in episodes:
        phone.keep(f"/items/{item}")
    phone.go("On this device")
    expect(phone.page.get_by_text("does not fit within the size limit")).to_have_count(1)
    phone.verdict("1 item over the limit")


def test_the_device_screen_catches_up_with_what_happened_while_it_was_drawn(phone):
    phone.verdict("Nothing is kept yet")
    phone.go("Home")
    first = phone.page
    first.evaluate(hold("navigator.storage.estimate"))
    first.evaluate("document.querySelector('#status').click()")
    wait_for(lambda: first.evaluate("window.isHeld"))

    second = phone.page = phone.context.new_page()
    second.goto("/device")
    second.get_by_label("Size limit").select_option("20 MB")
    expect(second.locator("[data-rule=limit] [selected]")).to_have_text("20 MB")
    second.close()
    first.evaluate("release()")
    expect(first.locator("[data-rule=limit] [selected]")).to_have_text("20 MB")


def test_the_device_screen_waits_until_the_pack_is_this_users(phone):
    phone.verdict("Nothing is kept yet")
    phone.page.evaluate("localStorage.setItem('satchel:user', 'another')")
    phone.page.add_init_script(hold("caches.delete"))
    phone.page.reload()
    wait_for(lambda: phone.page.evaluate("window.isHeld"))
    # A drawing that did not wait would end before this one, which starts later and does the same work.
    phone.page.evaluate("""async () => {
      const folder = `/assets/${document.documentElement.dataset.version}/offline/screens`;
      await import(`${folder}/draw.js`);
      await (await import(`${folder}/device.js`)).deviceScreen();
    }""")
    assert phone.page.locator(".verdict").count() == 0
    phone.page.evaluate("release()")
    phone.page.get_by_label("Size limit").select_option("20 MB")
    expect(phone.page.locator("[data-rule=limit] [selected]")).to_have_text("20 MB")


def test_the_app_is_stored_when_the_connection_returns(phone, server, gateway):
    phone.verdict("Nothing is kept yet")
    phone.page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.unregister())")
    gateway.loses = lambda request: request.startswith(b"GET /offline")
    phone.restart()
    gateway.requests.clear()
    phone.page.goto("/device")
    phone.verdict("The app itself is not stored yet")
    wait_for(lambda: any(map(gateway.loses, gateway.requests)))
    server.stop()
    phone.status("Offline")
    gateway.loses = lambda request: False
    server.start()
    phone.verdict("Nothing is kept yet")


def test_work_that_is_under_way_at_sign_out_stores_nothing_again(phone):
    page = phone.page
    phone.verdict("Nothing is kept yet")
    phone.go("Settings")
    page.evaluate(hold("caches.delete"))
    phone.press("Sign out")
    wait_for(lambda: page.evaluate("window.isHeld") and page.evaluate("indexedDB.databases()") == [])
    page.evaluate("document.dispatchEvent(new Event('satchel:pack'))")
    page.evaluate("release()")
    page.wait_for_url("/sign-in")
    assert page.evaluate("indexedDB.databases()") == []
    assert not page.evaluate("caches.has('satchel-pack')")
