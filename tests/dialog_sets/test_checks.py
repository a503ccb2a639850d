import pytest

from tests.fixture import check, lint, write
from tests.platforms.adaptive.bots import action, dialog, marked

HEADER = "testCase,comment,request,expectedResponse,expectedState,skip,preActions"
BOT = "//- chatbot.yaml\nentryPoint: main.sc\n//- src/main.sc\ntheme: /\n  state: Hello\n    q!: hi\n"


def check_rows(*rows, header=HEADER, bot=BOT):
    check(marked("\n".join([f"{bot}//- test/set.csv", header, *rows])))


@pytest.mark.parametrize(
    "rows",
    [
        ["«a,,,Hi,,,|missing-request[error]»"],
        ["«a,,hi,,,,|missing-expectation[error]»"],
        ["«a,,hi,,,true,|missing-expectation[hint]»"],
        ["a,,hi,,«Hello|relative-state[error]: `/Hello`»,,"],
        ['a,"say ""hi""",hi,, "«/Helo|unresolved-reference[error]: `/Hello`»" ,,'],
        ["a,,hi,,«/Shop/Hello|unresolved-reference[error]: `/Hello`»,,"],
        ["a,,hi,,«/Later|unresolved-reference[hint]»,TRUE,"],
        ["a,,hi,Hi,,«yes|invalid-skip[error]: `TRUE`»,"],
        ["hello,,hi,Hi,,,", "b,,hi,Hi,,,«helo|unknown-pre-actions[error]: `hello`»"],
        ["a,,hi,Hi,,,«a|cyclic-pre-actions[error]: a -> a»"],
        ["z,,x,Hi,,,a", "a,,x,Hi,,,b", "b,,x,Hi,,,c", "c,,x,Hi,,,«a|cyclic-pre-actions: c -> a -> b -> c»"],
        ["a,,«well, hello|too-many-cells[error]»,Hi,/Hello,,", "b,,hi,Hi,,,a"],
        ["a,,1,5,Hi,/Hello,«,|too-many-cells[error]»"],
        ["a,,hi,Hi,,,", "«,,x,Hi,,,|nameless-step[warning]: the next 1»", ",,y,Hi,,,", ",,/start,Hi,,,"],
        ["a,,hi,Hi,,TRUE,", "a,,«x|relies-on-skipped-step[hint]: line 2»,Hi,,,", "a,,y,Hi,,,"],
        ["a b,,hi,Hi,,,", "«A b|look-alike-name[warning]: letter case»,,x,Hi,,,", "A b,,y,Hi,,,"],
        ["a b,,hi,Hi,,,", "«a  b|look-alike-name: a space where the other has Latin `b`»,,x,Hi,,,"],
        ["a b,,hi,Hi,,,", "«a\xa0b|look-alike-name: no-break space»,,x,Hi,,,"],
        ["ab,,hi,Hi,,,", "«ab\u200b|look-alike-name: zero width space»,,x,Hi,,,"],
        ["тест,,hi,Hi,,,", "«Тест|look-alike-name: letter case»,,x,Hi,,,"],
        ["cop,,hi,Hi,,,", "b,,x,Hi,,,«сор|unknown-pre-actions[error]: cyrillic small letter es»"],
        ['a,,«"|syntax-error[error]»open,Hi,,,', "b,,hi,,,,"],
        ['a,,«"|syntax-error[error]»Hi" she said,Hi,,,', "b,,hi,Hi,,,"],
    ],
    ids=lambda rows: "".join(rows).partition("|")[2][:20],
)
def test_each_fault_in_a_row_gives_one_finding(rows):
    check_rows(*rows)


@pytest.mark.parametrize(
    "rows",
    [
        ['a,,"well, hello",Hi,/Hello,,'],
        ["a,,hi,Hi,,,", "a,,x,Hi,,,", ",,y,Hi,,,"],
        [",,hi,Hi,,,", ",,x,Hi,,,"],
        ["a,,hi,Hi,,,", ",,/start,Hi,,,"],
        ["a,,hi,Hi,,,", ",,x,Hi,,,a"],
        ["a,,hi,Hi,,,", "", ",,x,Hi,,,"],
        ["a,,hi,Hi,,,", "a,,x,Hi,,TRUE,", "b,,x,Hi,,TRUE,", "b,,y,Hi,,,a"],
        ["case 1 12,,hi,Hi,,,", "case 11 2,,hi,Hi,,,"],
    ],
)
def test_sound_rows(rows):
    check("\n".join(["//- set.csv", HEADER, *rows]), hints=True)


def test_a_state_under_that_of_a_skipped_step():
    skipped = "a,,hi,,/Hello,TRUE,"
    check_rows(skipped, "a,,x,,«/Hello/More|relies-on-skipped-step[warning]: line 2»,,", bot="")
    check_rows("a,,hi,,/Hello,,", skipped, "a,,«x|relies-on-skipped-step[hint]»,,/Hello/More,,", bot="")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("«testCase,expectedState|missing-column[error]: `request`»", "a,/Hello"),
        ("«testCase,request|missing-column[error]»", "a,hi"),
        ("«request,expectedState|missing-column[warning]: `skip`»", "hi,/Hello"),
        (HEADER + ",«Request|duplicate-column[error]»", "a,,hi,Hi,,,,ho"),
        (HEADER.replace("request", "«reqest|missing-column[error]: `request`»"), "a,,hi,Hi,,,"),
        (HEADER.replace("expectedState", "«Expected state|missing-column[warning]»"), "a,,hi,,/Hello,,"),
        (HEADER + ",expectedContains", "«a,,hi,,,,,Hi|missing-expectation[error]»"),
    ],
)
def test_faults_in_the_header(header, row):
    check_rows(row, header=header)


@pytest.mark.parametrize(
    ("faulty", "mended"),
    [
        (f"{HEADER}\na,,well, hello,Oh, hi,,,\n", f'{HEADER}\na,,"well, hello","Oh, hi",,,\n'),
        (f"{HEADER}\na,,x,A,,,\n,,y,B,,,\n,,z,C,,,\n", f"{HEADER}\na,,x,A,,,\na,,y,B,,,\na,,z,C,,,\n"),
        (f"{HEADER}\na,,x,A,,,\nA,,y,B,,,\nA,,z,C,,,\n", f"{HEADER}\na,,x,A,,,\na,,y,B,,,\na,,z,C,,,\n"),
        (
            "request;expectedState;skip;comment\nhi;/A\n",
            "request;expectedState;skip;comment;testCase;expectedResponse;preActions\nhi;/A;;;;;\n",
        ),
    ],
)
def test_fixes(tmp_path, faulty, mended):
    ((_, finding),) = lint(write(tmp_path, f"//- set.csv\n{faulty}"))
    assert faulty[: finding.edit.start] + finding.edit.text + faulty[finding.edit.end :] == mended


def test_under_a_guessed_root_a_missing_state_is_a_warning():
    check_rows("a,,hi,,«/Bye|unresolved-reference[warning]»,,", bot=BOT[BOT.index("//- src") :])


def test_without_a_bot_states_are_not_judged():
    check_rows("a,,hi,,/Bye,«x|invalid-skip»,", bot="")


def test_the_states_of_an_adaptive_bot_are_its_triggers():
    triggers = [action("OnIntent", intent="#AddItem"), action("OnDialogEvent", event="done")]
    rows = [f"a,,hi,,/todo/{name},," for name in ("BeginDialog", "AddItem", "done")]
    bot = f"//- a.botproj\n//- todo.dialog\n{dialog(triggers=triggers)}\n"
    check_rows(*rows, "a,,hi,,«/todo/AddItme|unresolved-reference[error]»,,", bot=bot)


def test_a_long_chain_of_pre_actions():
    check_rows("c0,,hi,Hi,,,", *[f"c{n},,hi,Hi,,,c{n - 1}" for n in range(3000, 0, -1)])


def test_yaml_findings():
    check("""
        //- set.yaml
        - request: order #5
                   ^^^^^ altered-cell[warning]
          expectedResponse: Done  # a comment
          skip: No
                ^^ invalid-skip
        - request: hi
          expectedStat: Hello
          ^^^^^^^^^^^^ missing-column: `expectedState`
                        ^^^^^ relative-state
        - request: [a, b]
                   ^^^^^^ syntax-error
    """)
