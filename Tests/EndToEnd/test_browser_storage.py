"""Packing in browsers whose storage is not like Chromium's, which is made to act as they do."""

import pytest
from playwright.sync_api import expect


def act_as_safari(phone, is_installed):
    phone.page.add_init_script(f"navigator.standalone = {str(is_installed).lower()}")


def pack(phone, item):
    phone.keep(f"/items/{item}")
    phone.verdict("Ready to leave")


@pytest.mark.parametrize(
    "script",
    [
        "delete Navigator.prototype.storage",
        "delete StorageManager.prototype.estimate",
        "StorageManager.prototype.estimate = () => Promise.reject(new TypeError())",
    ],
    ids=["no storage manager", "no estimate", "a failing estimate"],
)
def test_it_packs_in_a_browser_that_does_not_say_how_much_room_there_is(phone, episodes, script):
    phone.page.add_init_script(script)
    pack(phone, episodes[1])
    rules = phone.page.get_by_role("region", name="Rules")
    expect(rules).to_contain_text("480 kB used")
    expect(rules).not_to_contain_text("offers")


@pytest.mark.parametrize("is_installed", [False, True])
def test_a_pack_that_was_cleared_with_the_scripts_cookies_is_missed(phone, episodes, is_installed):
    act_as_safari(phone, is_installed)
    pack(phone, episodes[1])
    phone.clear_storage()
    phone.page.goto("/device")
    phone.verdict("The browser cleared what was kept here")


def test_installing_after_packing_is_not_taken_for_a_cleared_pack(phone, episodes):
    act_as_safari(phone, is_installed=False)
    pack(phone, episodes[1])
    expect(phone.page.get_by_role("region", name="Install first")).to_be_visible()

    cookies = phone.context.cookies()
    phone.clear_storage()
    phone.context.add_cookies(cookies)
    phone.page = phone.context.new_page()
    act_as_safari(phone, is_installed=True)
    phone.page.goto("/device")
    phone.verdict("This app has storage of its own")
    expect(phone.page.get_by_role("region", name="Install first")).to_have_count(0)
    pack(phone, episodes[1])


def test_the_cookie_of_the_first_release_still_tells_of_a_cleared_pack(phone):
    phone.verdict("Nothing is kept yet")
    phone.clear_storage()
    phone.page.evaluate("document.cookie = 'satchel_packed=1; Path=/; SameSite=Strict'")
    phone.page.goto("/device")
    phone.verdict("The browser cleared what was kept here")


def test_a_pack_that_signing_out_deleted_is_not_missed(phone, episodes):
    pack(phone, episodes[1])
    phone.go("Settings")
    phone.press("Sign out")
    phone.page.wait_for_url("/sign-in")
    phone.sign_in()
    phone.verdict("Nothing is kept yet")
