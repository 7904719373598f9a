"""Single sign-on, with a real provider and a real browser."""

import json

import pytest
from driver import wait_for
from glewlwyd import CLIENT, FILES, SECRET, Glewlwyd
from playwright.sync_api import expect
from server import PASSWORD

pytestmark = pytest.mark.skipif(not FILES.exists(), reason="scripts/setup unpacks Glewlwyd only on Debian and Ubuntu")

BUTTON = "Sign in with localhost"


@pytest.fixture
def provider(request, server, satchel, gateway, tmp_path):
    provider = Glewlwyd(tmp_path, f"{gateway.origin}/sign-in/sso/callback", getattr(request, "param", "rsa"))
    server.stop()
    satchel.environment["no_proxy"] = "localhost"
    server.start()
    settings = {"oidcIssuer": provider.issuer, "oidcClientID": CLIENT, "oidcClientSecret": SECRET}
    assert server.send("PATCH", "settings", json.dumps(settings)).status == 200
    yield provider
    provider.stop()
    assert SECRET not in server.output.read_text()


def sign_on(phone, provider, username):
    phone.context.clear_cookies()
    phone.page.goto("/library")
    phone.page.get_by_role("link", name=BUTTON).click()
    provider.sign_in(phone.page, username)


@pytest.mark.parametrize("provider", ["rsa", "ecdsa"], indirect=True)
def test_a_linked_account_signs_in_and_what_waited_offline_arrives(provider, phone, server, episodes):
    page = phone.page
    provider.add_user("ada", "Ada")
    page.goto("/settings")
    page.get_by_role("link", name="Link your account at localhost").click()
    provider.sign_in(page, "ada")
    expect(page.locator("#account")).to_contain_text("Linked to your account")

    phone.verdict("Nothing is kept yet")
    server.stop()
    page.goto(f"/items/{episodes[0]}")
    phone.tag("Flight")
    page.goto("about:blank")
    server.start()
    sign_on(phone, provider, "ada")
    expect(page.locator("h1")).to_have_text("Library")
    wait_for(lambda: server.json(f"items/{episodes[0]}").get("tags") == ["Flight"])


def test_a_name_alone_leads_to_nobody_and_new_users_are_the_owners_choice(provider, phone, server):
    provider.add_user("owner", "Owner")
    sign_on(phone, provider, "owner")
    expect(phone.page.get_by_role("alert")).to_contain_text("not linked to a user")
    server.send("PATCH", "settings", json.dumps({"oidcAddsUsers": True}))
    for _ in range(2):
        sign_on(phone, provider, "owner")
        expect(phone.page.locator("body")).to_have_attribute("data-name", "owner2")
    assert server.json("users") == [{"name": "owner"}, {"name": "owner2"}]


def test_a_provider_that_is_away_is_named_and_the_password_still_works(provider, phone):
    page = phone.page
    provider.stop()
    phone.context.clear_cookies()
    page.goto("/library")
    page.get_by_role("link", name=BUTTON).click()
    expect(page.get_by_role("alert")).to_contain_text("provider cannot be reached")
    page.get_by_label("Name").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    phone.press("Sign in")
    expect(page.locator("h1")).to_have_text("Library")
