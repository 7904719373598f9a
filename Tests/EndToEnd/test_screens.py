"""Keeping a library in order, in the browser."""

import re
from html import escape

import pytest
from driver import wait_for
from outside import Reply
from playwright.sync_api import expect
from samples import APPLE, AUDIO, FEED, MEDIA, directory, episode, feed, silence
from server import PASSWORD
from visitor import at_a_desk, at_both_widths

ROW_AT_MID_SCREEN = """() => document.elementFromPoint(innerWidth / 2, innerHeight / 2).closest(".rows > li")"""


def test_the_inbox_and_up_next(visitor, satchel, outside, server):
    satchel.subscribe(episode(1))
    visitor.page.goto("/")
    outside[FEED] = feed(episode(1), episode(902), episode(903), episode(904))
    satchel.run("refresh")
    expect(visitor.shelf("Inbox")).to_have_text(["Episode 904", "Episode 903", "Episode 902"])

    visitor.press("Dismiss", visitor.row("Episode 903"))
    expect(visitor.shelf("Inbox")).to_have_count(2)
    visitor.press("Undo")
    for count, number in enumerate([903, 902], start=1):
        visitor.press("Add to Up next", visitor.row(f"Episode {number}"))
        expect(visitor.shelf("Up next")).to_have_count(count)
    expect(visitor.shelf("Inbox")).to_have_text(["Episode 904"])

    visitor.button("Reorder Episode 902").press("ArrowUp")
    wait_for(lambda: server.json("items?shelf=queue")["items"][0]["title"] == "Episode 902")
    expect(visitor.shelf("Up next")).to_have_text(["Episode 902", "Episode 903"])

    visitor.button("Reorder Episode 902").hover()
    handle, mouse = visitor.button("Reorder Episode 902").bounding_box(), visitor.page.mouse
    mouse.down()
    mouse.move(handle["x"], handle["y"] + 130, steps=3)
    mouse.up()
    wait_for(lambda: server.json("items?shelf=queue")["items"][0]["title"] == "Episode 903")


def test_a_late_answer_never_replaces_a_newer_one(visitor, satchel, outside):
    satchel.subscribe(episode(1))
    late = directory(("Late answer", FEED))
    late.stall_after = 0
    outside[APPLE] = lambda request: late if request.query["term"] == "moth" else directory(("Newer answer", FEED))
    visitor.go("Search")
    visitor.page.keyboard.type("moth", delay=20)
    expect(visitor.page.locator("[data-key=library] .title")).to_have_text(["Episode 1"])
    visitor.page.wait_for_selector("[data-key=podcasts] [aria-busy]")
    wait_for(lambda: outside.requests(APPLE))
    with visitor.expect_abort("q=moth&in=podcasts"):
        visitor.page.keyboard.type("s")
    results = visitor.page.locator("[data-key=podcasts] .title")
    expect(results).to_have_text(["Newer answer"])
    late.release.set()
    visitor.press("Mark as played")
    expect(visitor.button("Mark as unplayed")).to_be_visible()
    expect(results).to_have_text(["Newer answer"])
    assert [request.query["term"] for request in outside.requests(APPLE)] == ["moth", "moths"]


def test_a_long_list_loads_as_it_is_scrolled_and_is_tagged_in_bulk(visitor, satchel):
    show = satchel.subscribe(*map(episode, range(130)))[0]["parent"]
    visitor.page.goto(f"/items/{show}")
    rows = visitor.page.locator(".rows > li")
    assert rows.count() < 130
    wait_for(lambda: visitor.page.keyboard.press("End") or rows.count() == 130)

    visitor.page.locator(".select summary").click()
    for title in ["Episode 129", "Episode 0"]:
        visitor.page.get_by_label(f"Select {title}", exact=True).check()
    visitor.page.locator("#bulk [name=tag]").fill("bedtime")
    visitor.page.keyboard.press("Enter")
    wait_for(lambda: satchel.json("tags") == [{"name": "Bedtime", "count": 2}])
    visitor.page.reload()
    visitor.page.locator(".select summary").click()
    visitor.page.locator("[data-select-all]").check()
    expect(visitor.page.locator("#bulk output")).to_have_text("(130)")
    visitor.press("Mark played")
    wait_for(lambda: all(item.get("played") for item in satchel.json("list", "--parent", show)))
    visitor.go("Library")
    visitor.page.get_by_role("link", name="Bedtime").click()
    expect(visitor.page.locator("main .title")).to_have_text(["Episode 129", "Episode 0"])


def scroll_to_the_end(page, count):
    page.wait_for_function(
        """(count) => {
            const last = document.querySelectorAll(".rows > li")[count - 1];
            scrollTo(0, document.body.scrollHeight);
            return last?.offsetHeight && last.getBoundingClientRect().bottom < innerHeight;
        }""",
        arg=count,
    )


@at_both_widths
def test_rows_far_from_the_screen_rest_and_return(visitor, satchel):
    show = satchel.subscribe(*map(episode, range(260)))[0]["parent"]
    page = visitor.page
    page.goto(f"/items/{show}")
    first, last = (page.locator(".title", has_text=re.compile(f"^Episode {number}$")) for number in [259, 0])
    scroll_to_the_end(page, 260)
    expect(last).to_be_in_viewport()
    assert not page.locator(".rows > li").nth(130).evaluate("row => row.checkVisibility({contentVisibilityAuto: true})")
    for share in [0.5, 0.23, 0.8]:
        page.evaluate("share => scrollTo(0, document.body.scrollHeight * share)", share)
        page.wait_for_function(ROW_AT_MID_SCREEN)
    page.evaluate("scrollTo({ top: 0, behavior: 'smooth' })")
    expect(first).to_be_in_viewport()


def test_a_long_list_is_whole_for_a_screen_reader(phones, satchel):
    show = satchel.subscribe(*map(episode, range(260)))[0]["parent"]
    page = phones(arguments=["--force-renderer-accessibility"]).page
    page.goto(f"/items/{show}")
    scroll_to_the_end(page, 260)
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    spoken = {node["name"]["value"] for node in nodes if not node["ignored"] and "name" in node}
    assert {f"Episode {number}" for number in range(260)} <= spoken
    assert {f"Play Episode {number}" for number in range(260)} <= spoken


@at_both_widths
def test_a_long_list_holds_still(visitor, satchel, server):
    """Titles take one line or two, so the guesses at rows that were jumped over are wrong."""
    titles = (episode(number, title="Long words " * 30 if number % 3 else "Short") for number in range(300))
    items = satchel.subscribe(*titles)
    page = visitor.page
    page.goto(f"/items/{items[0]['parent']}")
    scroll_to_the_end(page, 300)
    page.evaluate("scrollTo(0, document.body.scrollHeight * 0.9)")
    for _ in range(15):
        row = page.wait_for_function(ROW_AT_MID_SCREEN)
        before = row.bounding_box()["y"]
        page.evaluate("scrollBy(0, -250), new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert row.bounding_box()["y"] == pytest.approx(before + 250, abs=2)

    server.change(item=items[0]["id"], type="played")
    expect(page.locator(".rows > .played")).to_have_count(1)
    page.locator("#nav").get_by_role("link", name="Home").click()
    expect(page.locator("h1")).to_have_text("Home")
    page.go_back()
    wait_for(lambda: row.bounding_box())
    assert row.bounding_box()["y"] == pytest.approx(before + 250, abs=2)


@at_a_desk
def test_the_open_episode_is_marked_when_its_row_arrives(visitor, satchel):
    items = satchel.subscribe(*map(episode, range(130)))
    last = next(item for item in items if item["title"] == "Episode 0")
    visitor.page.goto(f"/items/{last['parent']}?open={last['id']}")
    scroll_to_the_end(visitor.page, 130)
    expect(visitor.page.locator(".rows > .open .title")).to_have_text(["Episode 0"])


HOLD_THE_SHOW = """(path) => {
    const [send, held] = [fetch, new Promise((resolve) => (window.release = resolve))];
    window.fetch = async (url, options) => {
        const response = await send(url, options);
        if (String(url).endsWith(path)) await ((window.isHeld = true), held);
        return response;
    };
}"""


def test_a_page_that_a_change_overtakes_catches_up(visitor, satchel, server):
    item, page = satchel.subscribe(episode(1))[0], visitor.page
    page.goto("/library")
    page.evaluate(HOLD_THE_SHOW, f"/items/{item['parent']}")
    page.locator(".tiles a").click()
    page.wait_for_function("() => window.isHeld")
    page.evaluate("document.addEventListener('satchel:library-changed', () => (window.hasHeard = true))")
    server.change(item=item["id"], type="tag", tag="late")
    page.wait_for_function("() => window.hasHeard")
    page.evaluate("release()")
    expect(visitor.row("Episode 1")).to_contain_text("Late")


def test_a_download_is_retried_paused_and_resumed(visitor, satchel, outside, server):
    item = satchel.subscribe(episode(1))[0]["id"]
    visitor.go("Downloads")
    server.send("PUT", f"items/{item}/download")
    expect(visitor.row("Episode 1")).to_contain_text("404")

    outside[MEDIA] = Reply(AUDIO, stall_after=300_000)
    visitor.press("Retry download")
    expect(visitor.row("Episode 1")).to_contain_text("300 kB")
    visitor.press("Pause download")
    expect(visitor.button("Resume download")).to_be_visible()
    outside[MEDIA] = Reply(AUDIO)
    visitor.press("Resume download")
    expect(visitor.button("On the server. Download to this device")).to_be_visible()
    assert server.send("GET", f"items/{item}/file").read() == AUDIO


def test_an_import_with_a_dead_feed_is_mended_in_settings(visitor, outside):
    opml = f'<opml><body><outline text="Night Garden" xmlUrl="{FEED}"/></body></opml>'
    file = {"name": "shows.opml", "mimeType": "text/xml", "buffer": opml.encode()}
    visitor.open_settings("Import and export")
    visitor.page.locator("[type=file]").set_input_files(file)
    visitor.page.get_by_role("link", name="Mend failing feeds").click()
    feeds = visitor.page.get_by_role("region", name="Feeds")
    expect(feeds).to_contain_text("404")

    outside["https://feeds.example/new.xml"] = feed(episode(1))
    visitor.unfold("Edit the address")
    feeds.locator("[name=url]").fill("https://feeds.example/new.xml")
    visitor.page.keyboard.press("Enter")
    expect(feeds).to_contain_text("No feed is failing")


def test_a_new_user_has_a_library_of_their_own(visitor, satchel):
    satchel.subscribe(episode(1))
    visitor.open_settings("Users")
    users = visitor.page.get_by_role("region", name="Users")
    visitor.unfold("Add a user")
    users.get_by_label("Name").fill("ada")
    users.get_by_label("Password").fill(PASSWORD)
    visitor.press("Add user")
    expect(users.locator("li b")).to_have_text(["ada"])
    visitor.go("Settings")
    visitor.sign_out()
    visitor.sign_in("ada")
    expect(visitor.page.locator("h1")).to_have_text("Welcome to Satchel")


@at_both_widths
def test_markup_in_every_field_stays_text(visitor, satchel, outside):
    markup = """"'></a><img class=injected src=x onerror=alert(1)><script class=injected>alert(1)</script>"""
    text, link = escape(markup), "javascript:alert(1)//" + escape(markup)
    fields = f"""<link>{link}</link><itunes:author>{text}</itunes:author><itunes:subtitle>{text}</itunes:subtitle>
        <language>{text}</language><itunes:category text="{text}"/><itunes:image href="{link}"/>"""
    companions = f"""<psc:chapters><psc:chapter start="0" title="{text}" href="{link}"/></psc:chapters>
        <podcast:transcript url="https://cdn.example/1.srt" type="{text}"/>"""
    notes = f"{markup}<a href='javascript:alert(1)'>link</a>"
    outside[APPLE] = directory((markup, FEED))
    outside[MEDIA] = Reply(silence(60))
    outside["https://cdn.example/1.srt"] = Reply(f"1\n00:00:01,000 --> 00:00:02,000\nSaid {text}".encode())
    entry = episode(1, title=markup, notes=notes, more=fields + companions)
    item = satchel.subscribe(f"<description>{text}</description>", fields, entry, title=markup)[0]
    satchel.run("tag", item["id"], markup[:40])

    page, unsafe = visitor.page, visitor.page.locator(".injected, [onerror], [href^=javascript], [src^=javascript]")
    page.on("dialog", lambda dialog: visitor.errors.append(dialog.message))
    paths = ["/", "/library", "/library?kind=episode", "/search?q=alert", f"/preview?url={FEED}"]
    for path in [*paths, f"/items/{item['parent']}", f"/items/{item['id']}"]:
        page.goto(path)
        expect(page.locator("main")).to_contain_text(markup)
        expect(unsafe).to_have_count(0)
        visitor.assert_fits()
    page.locator("main .play").click()
    visitor.press("Open the player")
    expect(page.locator("#player h2")).to_contain_text(markup)
    for pane in ["Chapters", "Transcript"]:
        visitor.press(pane, page.locator("#player"))
        expect(page.locator(f"[data-pane={pane.lower()}]")).to_contain_text(markup)
    expect(unsafe).to_have_count(0)
