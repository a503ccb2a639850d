import pickle
import textwrap

import pytest

from dialog_lsp.engine.runner import run_case
from dialog_lsp.platforms.jaicp.xml_tests import data
from dialog_lsp.workspace.workspace import Workspace
from tests.fixture import write

BOT = """
//- chatbot.yaml
entryPoint: main.sc
//- src/main.sc
theme: /
    state: Order
        q!: order
        a: Tea &   cake.
        go!: /Pay
    state: Pay
        event!: payment
        a: Pay now?
        buttons:
            "Yes" -> /Pay/Done
        timeout: /Pay/Done || interval = 30
        state: Done
            q: done
            a: Paid.
    state: Known
        q!: known
        a: {{ $client.name }} {{ $session.cart.size }} {{ $request.data.a }} {{ $request.rawRequest.b }}
    state: Year
        q!: year
        a: {{ $jsapi.dateForZone("UTC", "yyyy") }}
    state: Coin
        q!: coin
        random:
            a: Heads.
            a: Tails.
    state: Stock
        q!: stock
        script:
            $http.config({url: {protocol: "https", host: "shop.example", port: 443}});
            $temp.got = $http.post("/${x}", {query: {x: "a b"}, body: {n: 1, m: 2}});
        a: {{ $temp.got.isOk ? $temp.got.data.left : "down" }}
    state: Letter
        q!: letter
        script: $mail.send({from: "a@shop.example", to: "b@shop.example", subject: "Hi", content: "Tea"});
    state: Again
        q!: again
        script: $reactions.newSession({message: "coin"});
"""


def mock(left, body=""):
    query = '<query method="post"> https://shop.example/${x} </query><parameters><x>a b</x></parameters>'
    return f"<mockData>{query}{body}<response>{{left: {left}}}</response></mockData>"


def read(folder, tests):
    write(folder, f"{BOT}//- test/test.xml\n{textwrap.dedent(tests)}")
    workspace, path = Workspace(), str(folder / "test" / "test.xml")
    return workspace.read(path).facts, workspace.bot_of(path)


def run(folder, tests):
    facts, bot = read(folder, tests)
    cases, runtime = pickle.loads(pickle.dumps(facts.cases())), bot.platform.load(bot)
    return [run_case(facts.path, case, cases, runtime) for case in cases], facts.source.text


@pytest.mark.parametrize(
    "case",
    [
        '<q>order</q> <a class="/Order">Tea &amp; cake.</a> <a state="Pay"/>',
        "<q>order</q> <a><![CDATA[ Tea &\ncake. ]]></a> <!-- <a/> --> <a/> <q>Yes</q> <a>Paid.</a>",
        '<event>payment</event> <a/> <timeoutReply targetState="/Pay/Done" interval="30"/>'
        "<timeout/> <a>Paid.</a>",
        '<request>{"event": "payment"}</request>'
        '<responseData field="replies[1].buttons">[{text: "Yes"}]</responseData>',
        "<state>Pay</state> <q>done</q> <a>Paid.</a>",
        """<context var="client">{name: 'Al'}</context> <context var="session">{cart: {size: 2}}</context>
        <requestData>{"a": 3}</requestData> <rawRequest>{"b": 4}</rawRequest> <q>known</q> <a>Al 2 3 4</a>""",
        "<dateTime>2031-06-01 12:00:00</dateTime> <q>coin</q> <a/> <q>year</q> <a>2031</a>",
        "<random>1</random> <q>coin</q> <a>Tails.</a> <q>coin</q> <a>Heads.</a>",
        f"<q>stock</q> <a>down</a> {mock(1)} {mock(2, '<body>{n: 1}</body>')} <q>stock</q> <a>2</a>",
        mock(1, '<body strictMatch="true">{n: 1}</body>') + "<q>stock</q> <a>down</a>",
        mock(1, '<body field="$.m">2</body>') + "<q>stock</q> <a>1</a>",
        '<q>letter</q> <mail recipient="b@shop.example" subject="Hi" body="Tea"/>',
        '<q>again</q> <newSession message="coin"/> <a>Heads.</a>',
    ],
)
def test_a_case_that_passes(tmp_path, case):
    (result,), _ = run(tmp_path, f"<test><test-case>{case}</test-case></test>")
    assert result.status == "passed", result.steps


@pytest.mark.parametrize(
    ("before", "element", "status", "message"),
    [
        ("<q>coin</q>", "<a>Tails.</a>", "failed", "expected the reply `Tails.`, but got `Heads.`"),
        ("<q>order</q> <a/>", '<a state="/Order"/>', "failed", "but got `/Pay`"),
        ("<q>order</q> <a/>", '<a class="/Pay"/>', "failed", "but got `/Order`"),
        ("<q>coin</q> <a/>", "<a/>", "failed", "`<a>` number 2"),
        ("<q>order</q>", "<a/>", "failed", "`Pay now?` has none"),
        ("<q>coin</q> <a/>", "<timeoutReply/>", "failed", "expected the timeout"),
        ("<q>coin</q>", '<responseData field="answer">Tails.</responseData>', "failed", "Heads."),
        ("<q>coin</q> <a/>", "<answer/>", "undecided", "no such tag"),
        ("<q>coin</q>", '<a stat="/Coin"/>', "undecided", "no attribute `stat`"),
        ("<q>coin</q>", '<responseData field="$..text">x</responseData>', "undecided", "JSONPath"),
        ("", "<a/>", "undecided", "no request comes before it"),
        ("", "<mockService/>", "undecided", "not public"),
        ("", "<context>{a: }</context>", "undecided", "not JSON"),
        ("", "<dateTime>noon</dateTime>", "undecided", "write the time"),
        ("<q>coin</q> <a>x &", " ", "undecided", "not valid XML"),
    ],
)
def test_a_case_stops_on_its_element(tmp_path, before, element, status, message):
    (result,), text = run(tmp_path, f"<test><test-case>{before}{element}</test-case></test>")
    stop = next(step for step in result.steps if step.span)
    assert (result.status, text[slice(*stop.span)]) == (status, element)
    assert message in stop.message


def test_cases_have_ids_of_their_own_and_share_the_mocks_of_their_file(tmp_path):
    results, _ = run(
        tmp_path,
        f"""\
        <test>{mock(1)}
            <test-case><q>stock</q> <a>1</a></test-case>
            <test-case>{mock(2)}<q>stock</q> <a>2</a></test-case>
            <test-case id="stock (2)"/>
        </test>""",
    )
    assert [(result.title.id, result.title.line, result.status) for result in results] == [
        ("stock", 2, "passed"),
        ("stock (2)", 3, "passed"),
        ("stock (2) (2)", 4, "skipped"),
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (
            """{a: 'it\\'s "so"', "b": [1, 2,], /* c */ d: null}""",
            {"a": 'it\'s "so"', "b": [1, 2], "d": None},
        ),
        ('{"url": "https://a.example/x:1,}"} // note', {"url": "https://a.example/x:1,}"}),
    ],
)
def test_lenient_json(text, value):
    assert data.parse(text) == value
