"""Faults that must not hide behind a matching reply, and secrets that must not reach a report."""

import json

import pytest

from tests.fixture import write
from tests.platforms.adaptive.bots import action, dialog

SECRET = "s3cret-value"
OK = action("SendActivity", activity="ok")
CALLS_A = action("SendActivity", activity="${A()}")
KEY = f'//- appsettings.json\n{{"apiKey": "{SECRET}"}}\n'
SCRIPT = "//- src/main.sc\ntheme: /\n  state: S\n    q!: hi\n    a: ok\n"


def adaptive(*actions):
    main = json.loads(dialog(*actions)) | {"generator": "main.lg"}
    return f"//- b.botproj\n//- main.dialog\n{json.dumps(main)}\n"


@pytest.mark.parametrize(
    ("files", "columns", "status", "message"),
    [
        (adaptive(OK), {}, "passed", ""),
        (adaptive(CALLS_A) + "//- .gitignore\nmain.lg\n//- main.lg\n# A\n- ok\n", {}, "passed", ""),
        (adaptive(OK, action("ThrowException", errorValue="boom")), {}, "failed", "boom"),
        (SCRIPT + "    script: nope()\n", {}, "failed", "nope"),
        (adaptive(CALLS_A) + "//- main.lg\n# A\n- ok\n# A\n- ok\n", {}, "failed", "defined twice"),
        (adaptive(CALLS_A) + "//- main.lg\n[x](x.lg)\n# A\n- ok\n", {}, "failed", "`x.lg` does not exist"),
        (adaptive(OK) + '//- appsettings.json\n{"a": 1 "b": 2}\n', {}, "undecided", "appsettings.json:1"),
        (adaptive(OK), {"expectedMemory": {"usr.a": None}}, "undecided", "`usr` is not a memory scope"),
        (adaptive(OK), {"givenMemory": {"user": 5}}, "undecided", "whole scope"),
        (SCRIPT, {"givenMemory": {"sesion.a": 5}}, "undecided", "names no variable"),
        (adaptive(action("SendActivity", activity=f"${{{'9' * 5000}}}")), {}, "undecided", "300 digits"),
        (adaptive(action("ThrowException", errorValue="=settings")) + KEY, {}, "failed", "***"),
        (adaptive(action("SendActivity", activity="${settings.apiKey}")) + KEY, {}, "failed", "***"),
        (
            SCRIPT + f"    a: {{{{$secrets.get('x')}}}}\n//- dialog-lint.yaml\nenv: {{x: {SECRET}}}\n",
            {},
            "failed",
            "ok ***",
        ),
    ],
    ids=range(14),
)
def test_a_step_that_expects_ok(tmp_path, command, files, columns, status, message):
    steps = [{"request": "hi", "expectedResponse": "ok"} | columns]
    write(tmp_path, f"{files}//- set.yaml\n{json.dumps(steps)}")
    report = command("dialog-test", "--format", "json").stdout
    (step,) = json.loads(report)["cases"][0]["steps"]
    assert (step["status"], message in step["message"], SECRET in report) == (status, True, False), step


def test_a_script_hides_the_secret_that_it_compares(tmp_path, command):
    steps = [
        action("Test.SetProperties", assignments=[{"property": "user.token", "value": "abc"}]),
        action("Test.MemoryAssertions", assertions=["user.token == 'x'"]),
    ]
    script = action("Test.Script", dialog=json.loads(dialog(OK)), script=steps)
    write(tmp_path, f"//- a.test.dialog\n{json.dumps(script)}")
    report = json.loads(command("dialog-test", "--format", "json").stdout)
    assert report["cases"][0]["steps"][-1]["mismatches"][0]["actual"] == '"***"'
