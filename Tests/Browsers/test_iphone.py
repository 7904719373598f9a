"""What an iPhone has and no engine here does: a notch, a zoom on small fields, and an installed mode."""

import pytest
from books import epub

# Plays Safari's part in an installed app. The share sheet refuses as often as `args[0]` says, as it does when the
# tap is too long ago.
INSTALL = """void Object.defineProperties(navigator, {
  standalone: { value: true },
  maxTouchPoints: { value: 5 },
  share: { value: async ({ files: [file] }) => {
    if (args[0]-- > 0) throw new DOMException("", "NotAllowedError");
    window.shared = { name: file.name, type: file.type, size: file.size, text: await file.text() };
  } },
})"""

# The controls and headings that lie in an inset, of those that are on top at their own middle.
IN_THE_INSETS = """$$(args[0]).filter((element) => {
  const box = element.getBoundingClientRect();
  const { top, right, bottom, left } = args[1];
  const isOnTop = element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  const isFixed = element.closest("#mini, #reader") || innerHeight > innerWidth && element.closest("#nav");
  return isOnTop && (box.left < left || box.right > innerWidth - right || box.top < top
    || isFixed && box.bottom > innerHeight - bottom);
}).map((element) => element.ariaLabel ?? element.textContent)"""

SCREENS = [
    (390, 844, {"top": 59, "right": 0, "bottom": 34, "left": 0}),
    (844, 390, {"top": 0, "right": 59, "bottom": 21, "left": 59}),
    (740, 360, {"top": 0, "right": 50, "bottom": 21, "left": 50}),
]


def emulate(app, command, **parameters):
    app.session.send("DevTools", cmd=f"Emulation.{command}", params=parameters)


@pytest.mark.engines("webkit")
def test_an_installed_app_saves_files_through_the_share_sheet(app, episodes, book):
    app.open("/settings/transfer")
    app.evaluate(INSTALL, 0)
    app.press("Export OPML")
    shared = app.until("window.shared")
    assert shared["name"] == "satchel.opml"
    assert "Night Garden" in shared["text"]

    app.open(f"/items/{book}")
    app.evaluate(INSTALL, 1)
    app.evaluate("$$('details').forEach((details) => (details.open = true))")
    app.press("Save a copy")
    app.sees("#toast", "Tap again")
    app.press("Save a copy")
    shared = app.until("window.shared")
    assert shared["name"] == "Moths.epub"
    assert shared["type"] == "application/epub+zip"
    assert shared["size"] == len(epub())


@pytest.mark.engines("chromium")
def test_nothing_lies_under_the_notch(app, server, episodes, book):
    def assert_clear():
        for width, height, insets in SCREENS:
            emulate(app, "setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
            emulate(app, "setSafeAreaInsetsOverride", insets=insets)
            app.until("innerWidth === args[0]", width)
            assert app.evaluate(IN_THE_INSETS, "a, button, input, select, h1, h2, .shown", insets) == [], width

    server.change(type="position", item=episodes[0], seconds=300)
    app.open("/")
    app.sees("#mini", "Episode 1")
    assert_clear()
    app.evaluate("$('#player').showModal()")
    assert_clear()
    app.read(book)
    assert_clear()


@pytest.mark.engines("chromium")
def test_no_field_is_so_small_that_the_page_zooms_in(app, satchel, episodes, book):
    small_fields = """$$("select, textarea, input:not([type=checkbox], [type=range], [type=hidden], [type=file])")
      .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).map((field) => field.name)"""
    satchel.run("checkin", "Airport", "--category", "cafe")
    emulate(app, "setTouchEmulationEnabled", enabled=True)
    paths = ["/search", "/library", "/places", "/places/new", "/settings/services", "/playlists", "/device"]
    for path in [*paths, f"/items/{episodes[0]}", f"/items/{book}/read"]:
        app.open(path)
        assert app.evaluate(small_fields) == [], path
