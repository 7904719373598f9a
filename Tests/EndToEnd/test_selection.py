"""Acting on several rows at once."""

from driver import wait_for
from playwright.sync_api import expect
from samples import episode


def test_marking_played_leaves_up_next_passes_over_a_show_and_can_be_undone(visitor, server, satchel):
    second, first = (item["id"] for item in satchel.subscribe(episode(1), episode(2)))
    for rank, item in enumerate([first, second], start=1):
        server.change(item=item, type="queue", rank=rank)
    for item in [first, satchel.json("show", first)["parent"]]:
        satchel.run("tag", item, "later")

    def state():
        return [(item.get("played"), item.get("queueRank")) for item in satchel.json("list", "--kind", "episode")]

    page = visitor.page
    page.goto("/library?tag=later")
    page.get_by_text("Select", exact=True).click()
    page.locator("[data-select-all]").check()
    page.get_by_role("button", name="Mark played").click()
    expect(page.locator("#toast")).to_contain_text("Marked 1 as played")
    wait_for(lambda: state() == [(None, 2), (True, None)])
    page.get_by_role("button", name="Undo").click()
    wait_for(lambda: state() == [(None, 2), (None, 1)])
