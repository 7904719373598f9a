"""No press of "Keep on this device" is lost."""

from playwright.sync_api import expect


def test_a_press_counts_although_the_packer_has_not_arrived(phone, episodes):
    page = phone.page
    button = phone.button("Keep on this device")
    # With no service worker to answer for it, the request can be held.
    phone.clear_storage()
    page.route("**/offline/device.js", lambda route: None, times=1)
    with page.expect_request("**/offline/device.js"):
        page.goto(f"/items/{episodes[1]}", wait_until="domcontentloaded")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")

    page.goto("/device")
    phone.verdict("Ready to leave")


def test_the_button_stays_on_the_screen_while_its_page_is_updated(phone, server, episodes):
    phone.keep(f"/items/{episodes[1]}")
    phone.page.evaluate("""() => {
      window.states = [];
      document.addEventListener("satchel:updated", () => states.push(document.querySelector(".keep").ariaPressed));
    }""")
    server.change(type="tag", item=episodes[1], tag="news")
    expect(phone.button("Remove the tag News")).to_be_visible()
    assert set(phone.page.evaluate("states")) == {"true"}
