"""Builds small adaptive bots around the actions under test."""

import json
import re

from tests.fixture import check


def marked(text):
    """Turns `«text|rule»` into the text, with a caret line under it."""
    lines = []
    for line in text.split("\n"):
        carets = []
        while mark := re.search(r"«(.*?)\|([a-z-]+[^»]*)»", line):
            line = line[: mark.start()] + mark[1] + line[mark.end() :]
            carets.append(" " * mark.start() + "^" * len(mark[1]) + " " + mark[2])
        lines += [line, *carets]
    return "\n".join(lines)


def action(kind, /, **properties):
    return {"$kind": f"Microsoft.{kind}", **properties}


def dialog(*actions, **properties):
    triggers = [action("OnBeginDialog", actions=list(actions)), *properties.pop("triggers", [])]
    return json.dumps(action("AdaptiveDialog", triggers=triggers, **properties), indent=1, ensure_ascii=False)


def check_actions(*actions, files="", **properties):
    check(marked(f"//- bot.botproj\n//- main.dialog\n{dialog(*actions, **properties)}\n{files}"))
