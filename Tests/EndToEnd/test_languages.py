"""The web app in another language than English."""

from playwright.sync_api import expect


def test_scripts_speak_the_browsers_language_online_and_offline(phones, server, episodes):
    phone = phones()
    phone.verdict("Nothing is kept yet")
    # What was stored for offline use is English so far.
    phone.arguments = ["--accept-lang=en-XA"]
    phone.restart()
    page = phone.page
    page.goto(f"/items/{episodes[1]}")
    page.locator(".keep").click()
    expect(page.locator("#toast")).to_contain_text("⟦Áððéð ţó")
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})")
    phone.let_new_worker_take_over()
    page.goto("/device")
    expect(page.locator(".verdict.ready")).to_contain_text("⟦1 íţéɱ, ")

    server.stop()
    phone.restart()
    page = phone.page
    page.goto("/device")
    expect(page.locator("html")).to_have_attribute("lang", "en-XA")
    phone.status("⟦Óƒƒļíñé⟧")
    page.locator("[data-pack^=item]").click()
    expect(page.locator("#toast button")).to_have_text("⟦Úñðó⟧")
