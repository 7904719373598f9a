"""The main screens through the accessibility tree, by keyboard, in each theme, and with long or large text."""

import pytest
from books import epub
from playwright.sync_api import expect
from server import PASSWORD

SCREENS = [
    "/",
    "/shelves/queue",
    "/shelves/inbox",
    "/playlists",
    "/history",
    "/search",
    "/search?q=moths",
    "/library",
    "/library?kind=episode",
    "/library?kind=book",
    "/notes",
    "/places",
    "/places/new",
    "/more",
    "/device",
    "/downloads",
    "/apps",
    "/move-in",
    "/shares",
    "/settings",
    "/settings/playback",
    "/settings/devices",
    "/settings/transfer",
    "/settings/storage",
    "/settings/speech",
    "/settings/services",
    "/settings/users",
    "/settings/tokens",
    "/settings/keyboard",
    "/none",
]
NAMED_ROLES = {"button", "link", "textbox", "searchbox", "combobox", "checkbox", "radio", "slider", "spinbutton"}

# WCAG 2's ratio, for text on a plain background. A canvas turns any CSS colour into RGB and blends the layers.
FAINT_TEXTS = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colors) => {
    for (const color of ["white", ...colors]) {
      canvas.fillStyle = color;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const isFaint = (element) => {
    const styles = [];
    for (let layer = element; layer; layer = layer.parentElement) styles.unshift(getComputedStyle(layer));
    if (styles.some((style) => style.backgroundImage !== "none")) return false;
    const behind = styles.map((style) => style.backgroundColor);
    const pair = [luminance(behind), luminance([...behind, styles.at(-1).color])];
    return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05) < 4.5;
  };
  const hasText = (element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  return [...document.querySelectorAll("body *:not(:disabled, [aria-hidden=true], [aria-hidden=true] *)")]
    .filter((element) => hasText(element) && element.checkVisibility() && isFaint(element))
    .map((element) => element.textContent.trim());
}"""
OVERFLOW = "Math.max(document.documentElement.scrollWidth - document.documentElement.clientWidth, 0)"
LINE_COUNTS = """(links) => links.map((link) => {
  const label = new Range();
  label.selectNode(link.lastChild);
  return label.getClientRects().length;
})"""
MOVING = """() => document.getAnimations().filter((animation) => animation.effect.getComputedTiming().duration > 1)
  .map((animation) => `${animation.effect.target.tagName} moves`)"""
# What a pointer can press and the Tab key cannot reach.
UNREACHABLE = """() => [...document.querySelectorAll("a, button, input, select, summary, [role=button]")]
  .filter((control) => control.checkVisibility() && !control.closest(":disabled, [aria-hidden=true], [inert]"))
  .filter((control) => control.tabIndex < 0 || control.matches("a:not([href])"))
  .map((control) => control.outerHTML)"""

# Notes which of the present controls the focus reaches, which do not show it, and when it has come round.
WATCH_FOCUS = """() => {
  const isUsable = (control) =>
    control.checkVisibility({ visibilityProperty: true }) && !control.closest(":disabled, [aria-hidden=true], [inert]");
  const selector = "a[href], button, input:not([type=radio]), select, summary, textarea";
  const controls = [...document.querySelectorAll(selector)].filter(isUsable);
  const reached = new Set();
  const unmarked = [];
  const hasRing = (it) => getComputedStyle(it).outlineStyle !== "none" || getComputedStyle(it).boxShadow !== "none";
  globalThis.hasComeRound = false;
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches("main")) return;
    hasComeRound ||= reached.has(target);
    reached.add(target);
    if (![target, target.parentElement].some(hasRing)) unmarked.push(`no focus ring: ${target.cloneNode().outerHTML}`);
  });
  globalThis.focusFaults = () => [
    ...unmarked,
    ...controls.filter((it) => isUsable(it) && !reached.has(it)).map((it) => `not reached: ${it.outerHTML}`),
  ];
}"""
LONGEST_WALK = 200
OFFLINE_SCREENS = ["/", "/shelves/queue", "/shelves/inbox", "/library", "/search?q=moths", "/places", "/device"]


@pytest.fixture
def screens(satchel, server, episodes, add):
    satchel.run("user", "add", "guest", stdin=PASSWORD)
    server.change(type="queue", item=episodes[0])
    server.change(type="position", item=episodes[0], seconds=200)
    server.change(type="tag", item=episodes[0], tag="Favorite")
    items = [episodes[0], satchel.json("show", episodes[0])["parent"], add(epub())]
    return [*SCREENS, *(f"/items/{item}" for item in items), f"/items/{episodes[0]}/share"]


def faults(page, screens, find):
    found = {}
    for path in screens:
        page.goto(path)
        found[path] = find()
    return {path: fault for path, fault in found.items() if fault}


def barriers(page):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = [node for node in nodes if not node["ignored"] and node["role"]["value"] in NAMED_ROLES]
    assert controls
    found = [f"unnamed {node['role']['value']}" for node in controls if not node["name"]["value"].strip()]
    for scheme in ["light", "dark"]:
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found += [f"faint in {scheme}: {text}" for text in page.evaluate(FAINT_TEXTS)]
    return found + page.evaluate(UNREACHABLE) + page.evaluate(MOVING)


def test_every_control_has_a_name_a_place_in_the_tab_order_and_contrast(phone, screens):
    assert faults(phone.page, screens, lambda: barriers(phone.page)) == {}


def tab_through(page):
    expect(page.locator("[data-undrawn]")).to_have_count(0)
    page.evaluate(WATCH_FOCUS)
    for _ in range(LONGEST_WALK):
        page.keyboard.press("Tab")
        if page.evaluate("hasComeRound"):
            return page.evaluate("focusFaults()")
    return ["the focus never came round"]


def test_the_tab_key_reaches_every_control_and_shows_where_it_is(phone, screens):
    assert faults(phone.page, screens, lambda: tab_through(phone.page)) == {}


def test_the_offline_screens_have_no_barriers(phone, server, episodes):
    server.change(type="queue", item=episodes[1])
    phone.keep(f"/items/{episodes[1]}")
    phone.verdict("Ready")
    server.stop()
    page = phone.page
    paths = [*OFFLINE_SCREENS, f"/items/{episodes[1]}", f"/items/{episodes[1]}/share"]
    assert faults(page, paths, lambda: tab_through(page) + barriers(page)) == {}


def test_each_swipe_and_drag_has_a_named_button_and_its_result_is_announced(phone, server, episodes):
    for item in episodes:
        server.change(type="queue", item=item)
    page = phone.page
    page.goto("/shelves/queue")
    row = phone.row("Episode 1")
    swiped = row.locator("[data-swipe]").evaluate_all("(buttons) => buttons.map((button) => button.title)")
    assert swiped
    row.locator("[data-actions]").press("Enter")
    for name in swiped:
        expect(phone.button(name, page.locator("dialog[open]"))).to_be_visible()
    page.keyboard.press("Escape")

    # A screen reader on a phone can only press the handle.
    row.locator(".handle").dispatch_event("click")
    phone.press("Move down")
    expect(page.locator("main .title")).to_have_text(["Episode 2", "Episode 1", "Episode 3"])
    expect(page.get_by_role("status").filter(has_text="Moved to place 2 of 3")).to_be_visible()
    expect(row.locator(".handle")).to_be_focused()
    phone.row("Episode 2").locator(".handle").dispatch_event("click")
    phone.press("Move to the bottom")
    expect(page.locator("main .title")).to_have_text(["Episode 1", "Episode 3", "Episode 2"])


@pytest.mark.parametrize("theme", ["Light", "Sepia", "Dark"])
def test_each_theme_of_the_reader_has_contrast(phone, add, theme):
    page = phone.page
    page.emulate_media(reduced_motion="reduce")
    phone.read(add(epub()))
    page.locator("header [data-read=look]").press("Enter")
    page.get_by_label("Theme").select_option(label=theme)
    expect(page.locator("#reader")).to_have_attribute("data-theme", theme.lower())
    assert barriers(page) == []


def test_so_do_those_of_the_player_and_the_reader(phone, episodes, add):
    page = phone.page
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"/items/{episodes[0]}")
    page.locator("main .play").press("Enter")
    page.locator("[data-do=open]").press("Enter")
    expect(page.locator("#player h2")).to_be_visible()
    assert barriers(page) == []
    page.keyboard.press("Escape")
    expect(page.locator("[data-do=open]")).to_be_focused()

    phone.read(add(epub()))
    assert barriers(page) == []
    for panel in ["contents", "find", "note"]:
        opener = page.locator(f"header [data-read={panel}]")
        opener.press("Enter")
        expect(page.locator("#reader dialog[open]")).to_be_visible()
        assert barriers(page) == []
        page.keyboard.press("Escape")
        expect(page.locator("#reader dialog[open]")).to_have_count(0)
        assert page.evaluate("document.activeElement.closest('#reader') !== null")


def test_the_checks_find_barriers(phone):
    # Outside the view, which the app may draw again at any moment.
    phone.page.evaluate("""() => {
      const sample = document.body.appendChild(document.createElement("div"));
      sample.innerHTML = "<button tabindex='-1'></button><p>Pale</p>";
      sample.lastChild.style.color = "var(--line)";
      sample.animate({ translate: "9px" }, 600_000);
    }""")
    unreachable = '<button tabindex="-1"></button>'
    faint = ["faint in light: Pale", "faint in dark: Pale"]
    assert barriers(phone.page) == ["unnamed button", *faint, unreachable, "DIV moves"]


@pytest.mark.parametrize(("language", "font_size"), [("es", 16), ("pt-BR", 16), ("en", 32)])
def test_long_and_large_text_fits_a_phone(phones, screens, language, font_size):
    page = phones(arguments=[f"--accept-lang={language}"]).page
    tools = page.context.new_cdp_session(page)
    tools.send("Page.enable")
    tools.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    assert faults(page, screens, lambda: page.evaluate(OVERFLOW)) == {}
    assert page.locator("#nav a:visible").evaluate_all(LINE_COUNTS) == [1] * 6
    assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{font_size}px"
