import textwrap

import pytest

from dialog_lsp.platforms.jaicp import PLATFORM
from dialog_lsp.platforms.jaicp.editor.assistant import JaicpAssistant
from dialog_lsp.text.source import Source

ASSISTANT = JaicpAssistant()

SCRIPT = """\
require: tools.js
    injector = {home: "/A"}
patterns:
    $city = (Oslo/$town::t) || converter = function (tree) { return tree.text; }
theme: /
    # One
    # Two
    state: A || modal = true
        q!: * $city * || fromState = ["/A", "/B"]
        state: Inner
            a: Hi
        if: $session.a && /["(]/.test('😀')
            a: {{ $client.name }} || tts = "x"
    state: B
        script:
            var {a, ...b} = $session, s = $jsapi.context().temp; /* c */
            s.c = {d: [`/A/${a}`]}; $reactions.answer("{{ $temp['c'] }}");
        buttons:
            "Go" -> ../A
            {text: "Stay", transition: "."}
        HttpRequest:
            vars = [{"name": "a", "value": "$httpResponse"}]
"""
XML = """<test><state>A</state><a state="/A&amp;"/><context var='client'>{"a": "/A"}</context></test>"""


def at_cursor(text):
    """Tags stand in a state, unless a file's name and a colon, or `^` for the top level, come first."""
    name, _, rest = text.partition(": ")
    if name not in ("a.js", "a.xml"):
        name = "a.sc"
        rest = text[1:] if text[0] == "^" else "theme: /\n  state: A\n" + textwrap.indent(text, "    ")
    return PLATFORM.read(Source(name, rest.replace("¦", ""))), rest.index("¦")


@pytest.mark.parametrize(
    ("text", "replaced", "offer"),
    [
        ("go!: /He¦llo there", "/Hello there", "state"),
        ("go: ¦\na: Hi", "", "state"),
        ('q: a || fromState = ["/A", "/¦', "/", "state"),
        ('q: a || toState = "../¦"', "../", "state"),
        ('buttons:\n  "a" -> ¦', "", "state"),
        ('buttons:\n  {text: "a", transition: "¦', "", "state"),
        ("Confirmation:\n  agreeState = ¦", "", "state"),
        ("script:\n  if (a) {\n    $reactions.transition({value: '¦", "", "state"),
        ("if: $session.last === '/A¦'", "/A", "state"),
        ('a.xml: <test><a state="/¦', "/", "state"),
        ("a.xml: <test><state>¦</state>", "", "state"),
        ("q: * $ci¦ty", "city", "pattern"),
        ("^patterns:\n  $a = ($¦", "", "pattern"),
        ("^require: to¦", "to", "file"),
        ("a: {{ $session.¦", "", "$session"),
        ("go!: /A/{{ $temp.a.¦ }}", "", "$temp.a"),
        ('buttons:\n  "{{ $temp.¦ }}" -> /A', "", "$temp"),
        ("if: $client.na¦", "na", "$client"),
        ("if: $client['¦", "", "$client"),
        ("script:\n  var s = $context.session;\n  f(s.a.¦\n  g()", "", "$session.a"),
        ("script: $reactions.answer('Hi {{$client.¦", "", "$client"),
        ("a.js: bind('preMatch', function (c) { c.temp.¦", "", "$temp"),
        ("InputText:\n  varName = ¦", "", "$session"),
        ('a.xml: <test><context var="client">{"a": {¦', "", "$client.a"),
        ("a: {{ $se¦", "$se", ""),
    ],
)
def test_names_are_offered(text, replaced, offer):
    slot = ASSISTANT.slot(*at_cursor(text))
    assert slot.place.text[slot.start : slot.end] == replaced
    assert (slot.like.kind if slot.like else ".".join(slot.memory)) == offer


@pytest.mark.parametrize(
    ("text", "offered", "withheld"),
    [
        ("^th¦", "theme", "a"),
        ("^theme: /\n  ¦", "state", "q"),
        ("go!¦", "go!", "theme"),
        ("script:\n  f()\n¦", "state", "else"),
        ("if: a\n  a: b\nel¦", "else", "bind"),
        ("if: a\n  ¦", "a", "q"),
        ("state: B || modal = true, ¦", "noContext", "modal"),
        ("q: a || fr¦", "fromState", "q"),
        ("^require: a.sc\n  var = a\n  ¦", "module", "var"),
        ("event!: no¦", "noMatch", "a"),
        ("q: $¦", "regex", "a"),
        ("script:\n  ¦", "$reactions", "a"),
        ("if: a || ¦", "capitalize", "fromState"),
        ("script: $reactions.¦", "answer", "context"),
    ],
)
def test_words_are_offered(text, offered, withheld):
    names = [word.name for word in ASSISTANT.slot(*at_cursor(text)).words]
    assert offered in names
    assert withheld not in names


@pytest.mark.parametrize("text", ["a: Hi ¦", "# go: ¦", "script: // $temp.¦", "if: '$temp.¦", "q: a ¦"])
def test_nothing_is_offered_in_plain_text(text):
    assert ASSISTANT.slot(*at_cursor(text)) is None


@pytest.mark.parametrize(
    ("text", "word", "call"),
    [
        ("g¦o!: /A", "go!", None),
        ("q: a || to¦State = B", "toState", None),
        ("q: $one¦Word", "oneWord", None),
        ("a: a l¦og", None, None),
        ("script: $nlp.match(f(a, ','), $jsapi.con¦text())", "$jsapi.context", ("$nlp.match", 1)),
        ("script: $http.get(url, {a: 1, b¦", None, ("$http.get", 1)),
        ("script: bind('a', function () { b¦", None, None),
    ],
)
def test_words_and_calls(text, word, call):
    found, called = ASSISTANT.word(*at_cursor(text)), ASSISTANT.call(*at_cursor(text))
    assert (found and found[1].name, called and (called[0].name, called[1])) == (word, call)


def test_description_and_folds():
    facts = PLATFORM.read(Source("a.sc", SCRIPT))
    state = next(definition for definition in facts.definitions if definition.name == "/A")
    lines = ASSISTANT.describe(facts, state).splitlines()
    assert [line.partition(":")[0] for line in lines] == ["state", "    q!", "    if", "        a"]
    folds = [tuple(facts.source.position(at)[0] for at in span) for span in ASSISTANT.folds(facts)]
    assert folds[:5] == [(0, 1), (2, 3), (4, 21), (5, 6), (7, 12)]


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        ("state", ["Заказ 2", "Why?"], ["", "..", " A", "A/B", "It's", "A||B", "{{A", "A,B", "A&B", "A\nB"]),
        ("pattern", ["город_2"], ["$a", "_a", "a b", "oneWord", "text"]),
        ("memory", ["_a1"], ["1a", "a.b", "a-b"]),
    ],
)
def test_name_faults(kind, good, bad):
    assert [name for name in good + bad if ASSISTANT.name_fault(kind, name)] == bad


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.sc", SCRIPT), ("a.sc", SCRIPT.replace("\n", "\r\n")), ("a.js", SCRIPT), ("a.xml", XML)],
)
def test_every_prefix_is_served(name, text):
    whole = PLATFORM.read(Source(name, text))
    for end in range(len(text) + 1):
        for facts in filter(None, (PLATFORM.read(Source(name, text[:end])), whole)):
            size = len(facts.source.text)
            spans = [each.span for each in facts.names()] + [each.span() for each in facts.accesses]
            assert all(0 <= start <= stop <= size for start, stop in spans)
            slot = ASSISTANT.slot(facts, end)
            assert slot is None or 0 <= slot.start <= end <= slot.end <= size
            ASSISTANT.word(facts, end)
            ASSISTANT.call(facts, end)
