"""scripts/extract-words, on small trees of its own."""

import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/extract-words"
PO_HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'

SWIFT = r'''
// t("In a comment")
let pattern = /["(]/
let raw = #"t("In a string") \#(t("Raw"))"#
let page: HTML = """
    <p title="\(t("Play", context: "verb"))">\(if: shown, "<b>\(t("Say \"{it}\"", ["it": f(a, b)]))</b>")</p>
    """
let error = Message(
    """
    {count} long \
    line
    """, plural: "{count} lines", count: a ? 1 : 2, ["count": Message(verbatim: text)])
'''
JAVASCRIPT = r"""
const name = text.match(/filename="([^"/]+)/) / 2; /* t("In a comment") */
toast(`${t("Play", {}, "verb")} ${other.t(name)}`, ...tNodes("Two " + "parts {a}", { a }));
tn("{count} item", "{count} items", items.length);
"""


@pytest.fixture
def extract(tmp_path):
    def run(files, *arguments):
        (tmp_path / "Words").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        result = subprocess.run([SCRIPT, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert (result.returncode != 0) == bool(result.stderr)
        return result.stderr

    return run


def test_calls_are_found_wherever_they_are_code(extract, tmp_path):
    assert extract({"Sources/A.swift": SWIFT, "Web/a.js": JAVASCRIPT}) == ""
    template = (tmp_path / "Words/messages.pot").read_text()
    assert [line for line in template.splitlines() if line.startswith("msgid")] == [
        'msgid ""',
        'msgid "Play"',
        'msgid "Raw"',
        r'msgid "Say \"{it}\""',
        'msgid "Two parts {a}"',
        'msgid "{count} item"',
        'msgid_plural "{count} items"',
        'msgid "{count} long line"',
        'msgid_plural "{count} lines"',
    ]
    assert '#: Sources/A.swift\n#: Web/a.js\nmsgctxt "verb"\nmsgid "Play"\n' in template


def test_the_template_goes_stale_only_when_the_words_change(extract):
    extract({"Web/a.js": 't("One")'})
    assert extract({"Web/a.js": '\n\nt("One")'}, "--check") == ""
    assert "out of date" in extract({"Web/a.js": 't("Two")'}, "--check")


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("Sources/A.swift", '\nt("Mark as un\\(word)")', "A.swift:2: a key, a plural and a context must be literals"),
        ("Web/a.js", 't(isOn ? "On" : "Off")', "must be literals"),
        ("Web/a.js", 't("Removed {title}", { name })', "differ in name, title"),
        ("Web/a.js", 't("Item"); tn("Item", "Items", 2)', "another plural"),
        ("Words/es.po", 'msgid "a"\nmsgstr "b"\n', "needs Plural-Forms"),
        ("Words/es.po", PO_HEADER.replace("n != 1", "n"), "the rule in Plural-Forms"),
        ("Words/es.po", PO_HEADER + 'msgid "a"\nmsgstr "b\n', "es.po:4: this entry is malformed"),
        ("Words/es.po", PO_HEADER + 'msgid "{title}"\nmsgstr "{titulo}"\n', "in title, titulo"),
        ("Words/es.po", PO_HEADER + 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"\n', "has 2 plural forms"),
    ],
)
def test_a_mistake_is_named(extract, name, text, problem):
    assert problem in extract({name: text})


def test_unfinished_translations_pass(extract):
    entries = """
#, fuzzy
msgid "{title}"
msgstr "{titulo}"

msgid "{name}"
msgstr ""

msgid "{count} day"
msgid_plural "{count} days"
msgstr[0] "Un día"
msgstr[1] ""
"{count} días"

#~ msgid "Old"
#~ msgstr "Viejo"
"""
    assert extract({"Words/pt_BR.po": PO_HEADER + entries}) == ""


@pytest.mark.parametrize("entry", ["", 'msgid "One"\nmsgstr ""\n', '#, fuzzy\nmsgid "One"\nmsgstr "Uno"\n'])
def test_the_check_fails_on_a_missing_message(extract, entry):
    assert extract({"Web/a.js": 't("One")', "Words/es.po": PO_HEADER + entry}) == ""
    assert "es.po: “One” is not translated" in extract({}, "--check")
    assert extract({"Words/es.po": PO_HEADER + 'msgid "One"\nmsgstr "Uno"\n'}, "--check") == ""
