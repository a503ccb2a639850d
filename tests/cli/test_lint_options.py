import json

import pytest

from tests.fixture import write

HEADER = "testCase,comment,request,expectedResponse,expectedState,skip,preActions"
FAULTY = f"{HEADER}\na,,well, hello,Hi,,,\nb,,hi,Hi,,yes,\n"
MENDED = FAULTY.replace("well, hello", '"well, hello"')


@pytest.fixture
def lint(tmp_path, command):
    write(tmp_path, f"//- set.csv\n{FAULTY}")
    return lambda *arguments, **options: command("dialog-lint", *arguments, **options)


def test_fix_makes_only_the_safe_fixes(tmp_path, lint):
    assert "1 finding can be fixed with `--fix`." in lint().stdout
    done = lint("--fix")
    assert (done.returncode, (tmp_path / "set.csv").read_text()) == (1, MENDED)
    assert "Fixed 1 finding in 1 file: 1 too-many-cells.\nChecked 1 file: 1 error." in done.stdout
    assert lint("--fix", "--unsafe-fixes").returncode == 0
    assert (tmp_path / "set.csv").read_text() == MENDED.replace("yes", "TRUE")


def test_diff_writes_nothing(tmp_path, lint):
    (tmp_path / "set.csv").write_text(text := f"{HEADER}\na,,well, hello,Hi,,,")
    done, end = lint("--diff"), "\\ No newline at end of file\n"
    assert done.stdout == (
        f"--- a/set.csv\n+++ b/set.csv\n@@ -1,2 +1,2 @@\n {HEADER}\n"
        f'-a,,well, hello,Hi,,,\n{end}+a,,"well, hello",Hi,,,\n{end}'
    )
    assert (done.returncode, (tmp_path / "set.csv").read_text()) == (1, text)


@pytest.mark.parametrize("name", ["generated", "ignored", "excluded"])
def test_files_that_are_never_fixed(tmp_path, lint, name):
    settings = "//- .gitignore\nignored/\n//- dialog-lint.yaml\nexclude: [excluded/]"
    write(tmp_path, f"{settings}\n//- {name}/set.csv\n{FAULTY}")
    lint("--fix", name, f"{name}/set.csv")
    assert (tmp_path / name / "set.csv").read_text() == FAULTY


def test_standard_input_is_judged_against_its_bot(tmp_path, lint):
    write(tmp_path, "//- bot/bot.botproj\n//- bot/a.lg\n# A\n- a")
    done = lint("--stdin-filename", "bot/new/b.lg", "--format", "concise", "-", stdin="# B\n- ${usr.a}")
    assert done.stdout.startswith("bot/new/b.lg:2:5: error[unknown-scope]: `usr` is not")


def test_standard_input_is_fixed_to_standard_output(tmp_path, lint):
    assert lint("--fix", "--stdin-filename", "set.csv", stdin=f"\ufeff{FAULTY}").stdout == f"\ufeff{MENDED}"
    assert lint("--fix", "--stdin-filename", "notes.txt", stdin="as it was").stdout == "as it was"
    assert (tmp_path / "set.csv").read_text() == FAULTY


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        ("", ["too-many-cells"]),
        ("--select invalid-skip", ["invalid-skip"]),
        ("--select invalid-skip,syntax-error --select too-many-cells", ["too-many-cells", "invalid-skip"]),
        ("--ignore too-many-cells", []),
    ],
)
def test_flags_win_over_settings(tmp_path, lint, arguments, rules):
    write(tmp_path, "//- dialog-lint.yaml\nrules: {invalid-skip: off}")
    assert [each["rule"] for each in json.loads(lint("--format=json", *arguments.split()).stdout)] == rules


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--select invalid-skp", "did you mean `invalid-skip`?"),
        ("--ignore ,", "needs the name of a rule"),
        ("--explain bad-setings", "did you mean `bad-settings`?"),
        ("--baseline absent.json", "no such file"),
        ("--write-baseline --fix", "cannot be used with --fix"),
        ("--write-baseline --baseline absent/a.json", "cannot write absent/a.json"),
        ("--stdin-filename a.lg set.csv", "no other path"),
        ("-", "--stdin-filename"),
    ],
)
def test_bad_usage(lint, arguments, said):
    done = lint(*arguments.split())
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr


def test_explain(lint):
    text = lint("--explain", "invalid-skip").stdout
    assert text.startswith("invalid-skip (error): A `skip`")
    assert f"Reported:\n  set.csv:\n    {HEADER}\n" in text


def test_github_and_sarif(tmp_path, lint):
    write(tmp_path, f'//- я, 1%/a.csv\n{HEADER}\n😀,,hi,Hi,,5%,\nb,,hi,Hi,,"x\ny",')
    first, second = lint("--format", "github", "я, 1%").stdout.splitlines()
    assert first == (
        "::error file=я%2C 1%25/a.csv,line=2,endLine=2,col=11,endColumn=13,title=invalid-skip"
        "::`skip` is `TRUE`, `FALSE` or empty, not `5%25`"
    )
    assert second.endswith(
        "line=3,endLine=4,title=invalid-skip::`skip` is `TRUE`, `FALSE` or empty, not `x%0Ay`"
    )
    log = json.loads(lint("--format", "sarif", "я, 1%").stdout)
    (run,) = log["runs"]
    result = run["results"][0]
    assert (log["version"], run["columnKind"], result["level"]) == ("2.1.0", "unicodeCodePoints", "error")
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "invalid-skip"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%D1%8F%2C%201%25/a.csv", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 2, "startColumn": 11, "endLine": 2, "endColumn": 13},
    }
