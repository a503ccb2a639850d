"""Plays seeded random conversations with Microsoft's sample bots, here and in their JavaScript SDK.

Both play a copy of each bot that has no settings. In it a cloud recognizer is replaced by one that knows each
intent by its name, and an action that would leave the process only says its kind. Both get the same clock and
the same chance, so replies, buttons and the texts of cards must be equal. Exits 1 if a conversation differs.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from re import _parser

from dialog_lsp.engine.world import DEFAULT_NOW, Conditions, ReplayedWorld
from dialog_lsp.model.turns import Request
from dialog_lsp.platforms.adaptive import PLATFORM
from dialog_lsp.platforms.adaptive.kinds import KINDS
from dialog_lsp.platforms.adaptive.runtime.activities import button_labels, card_texts
from dialog_lsp.workspace.workspace import Workspace

TURNS = 12
REGEX = "Microsoft.RegexRecognizer"
OUTSIDE = {f"Microsoft.{kind}" for kind in ("HttpRequest", "OAuthInput", "BeginSkill", "QnAMakerDialog")}
WORDS = ["milk", "Ann", "the red one", "two words", "Škoda", "it's", "a, b", "?", "none", "${1 + 1}"]
ANSWERS = [
    *("yes", "no", "Yes please", "nope", "ok", "not sure", "y"),
    *("0", "1", "2", "3", "7", "42", "200", "-5", "2.5", "1,000", "three", "twenty one", "I am 30"),
    *("first", "the second one", "last", "tomorrow", "2024-03-05", "next friday at 5pm"),
]


class FixedWorld(ReplayedWorld):
    """Every random choice lands at the same fraction of its range."""

    def __init__(self, chance):
        super().__init__(Conditions(), (), {})
        self.chance = chance

    def roll(self, sides, *, lasting=True):
        return int(self.chance * sides)

    def fraction(self):
        return self.chance


def offline(node, found):
    """A `.dialog` tree without what needs a service. `found` gets its patterns and choices."""
    if isinstance(node, list):
        return [kept for item in node if (kept := offline(item, found)) is not None]
    if not isinstance(node, dict):
        return node
    kind = node.get("$kind")
    if kind in OUTSIDE or (kind and kind not in KINDS):
        return None if "actions" in node else {"$kind": "Microsoft.SendActivity", "activity": kind}
    if "intent" in node and "pattern" in node:
        found["patterns"].append(node["pattern"])
    if isinstance(choices := node.get("choices"), list):
        found["choices"] += [choice["value"] if isinstance(choice, dict) else choice for choice in choices]
    recognizer = node.get("recognizer")
    if recognizer and not (isinstance(recognizer, dict) and recognizer["$kind"] == REGEX):
        names = [trigger["intent"] for trigger in node.get("triggers", ()) if trigger.get("intent")]
        intents = [{"intent": name, "pattern": re.escape(name)} for name in names]
        node = node | {"recognizer": {"$kind": REGEX, "intents": intents}}
    return {key: offline(value, found) for key, value in node.items()}


def copy_offline(bot, folder):
    found = {"patterns": [], "choices": []}
    for path in sorted(bot.rglob("*")):
        if path.suffix in (".dialog", ".lg") and "recognizers" not in path.relative_to(bot).parts:
            text = path.read_text(encoding="utf-8-sig")
            copy = folder / path.relative_to(bot)
            copy.parent.mkdir(parents=True, exist_ok=True)
            text = text if path.suffix == ".lg" else json.dumps(offline(json.loads(text), found), indent=1)
            copy.write_text(text, encoding="utf-8")
    (folder / "bot.botproj").write_text("{}")
    (folder / "dialog-lint.yaml").write_text("runtime: js\n")
    return found


def example_of(parsed, dice):
    """A text that a parsed regular expression is likely to match."""
    parts = []
    for operator, operand in parsed:
        if operator.name == "LITERAL":
            parts.append(chr(operand))
        elif operator.name == "BRANCH":
            parts.append(example_of(dice.choice(operand[1]), dice))
        elif operator.name == "SUBPATTERN":
            parts.append(example_of(operand[-1], dice))
        elif operator.name == "IN":
            parts.append(example_of([dice.choice(operand)], dice))
        elif operator.name.endswith("_REPEAT"):
            parts += [example_of(operand[2], dice) for _ in range(max(operand[0], dice.random() < 0.7))]
        elif operator.name == "ANY":
            parts.append(dice.choice(WORDS[:4]))
    return "".join(parts)


def utterance(found, dice):
    source = dice.choice([name for name in found if found[name]] * 2 + ["answers", "answers", "noise"])
    text = dice.choice((found | {"answers": ANSWERS, "noise": WORDS})[source])
    if source == "patterns":
        text = example_of(_parser.parse(re.sub(r"\(\?<(?=\w)", "(?P<", text)), dice)
    return dice.choice([text] * 7 + [text.upper(), f"well, {text}", f"{text} please"])


def conversation(found, dice):
    requests = ["/start"] * (dice.random() < 0.8) + [utterance(found, dice) for _ in range(TURNS)]
    return {"chance": dice.random(), "requests": requests}


def first_difference(runtime, conversation, their_turns):
    """The verdict, the number of equal turns, and what tells the next one apart."""
    session, approximated = runtime.start(FixedWorld(conversation["chance"])), False
    for at, (request, their_turn) in enumerate(zip(conversation["requests"], their_turns, strict=True)):
        turn, sent = session.send(Request(request)), their_turn["sent"]
        if turn.undecided:
            return "undecided", at, turn.undecided
        approximated = approximated or bool(turn.approximations)
        ours = [reply.text for reply in turn.replies], list(turn.buttons), list(turn.cards)
        theirs = (
            [str(activity["text"]) for activity in sent if activity.get("text")],
            [label for activity in sent for label in button_labels(activity)],
            [text for activity in sent for text in card_texts(activity.get("attachments"))],
        )
        # An error that a trigger handled shows only on our side.
        if ours != theirs or (their_turn["error"] and not turn.error):
            shown = f"ours {ours} {turn.error or ''}\n    SDK  {theirs} {their_turn['error'] or ''}"
            return "approximated" if approximated else "different", at, shown
    return "equal", len(their_turns), ""


def compare(name, bot, played, shown):
    if isinstance(played, str):
        print(f"{name}: the SDK cannot load it: {played}")
        return Counter(different=len(bot["conversations"]))
    runtime = PLATFORM.load(Workspace().bot_of(os.path.join(bot["folder"], bot["root"])))
    counts, misses = Counter(), []
    for each, their_turns in zip(bot["conversations"], played, strict=True):
        verdict, equal_turns, detail = first_difference(runtime, each, their_turns)
        counts.update({verdict: 1, "equal turns": equal_turns})
        if verdict != "equal":
            misses.append((equal_turns, f"  {verdict}: {each['requests'][: equal_turns + 1]}\n    {detail}"))
    print(f"{name}: {summary(counts)}", *[text for _, text in sorted(misses)[:shown]], sep="\n")
    return counts


def summary(counts):
    return ", ".join(f"{count} {what}" for what, count in sorted(counts.items()))


def main():
    parser = argparse.ArgumentParser("python -m tests.conformance.conversations", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds adaptive/samples")
    parser.add_argument("--peers", required=True, help="the folder in which the SDK's packages are installed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=20, help="conversations with each bot (default: 20)")
    parser.add_argument("--only", default="", help="only the bots with this text in their path")
    parser.add_argument("--show", type=int, default=2, help="differences shown for each bot (default: 2)")
    arguments = parser.parse_args()
    samples, bots = arguments.corpus / "adaptive" / "samples", {}
    with tempfile.TemporaryDirectory() as temporary:
        for project in sorted(samples.rglob("*.botproj")):
            name = project.parent.relative_to(samples).as_posix()
            if arguments.only in name:
                folder = Path(temporary, str(len(bots))).resolve()
                found, dice = copy_offline(project.parent, folder), random.Random(f"{arguments.seed} {name}")
                bots[name] = {
                    "folder": str(folder),
                    "root": next(folder.glob("*.dialog")).name,
                    "conversations": [conversation(found, dice) for _ in range(arguments.count)],
                }
        played = subprocess.check_output(
            ["node", Path(__file__).with_suffix(".js"), arguments.peers],
            input=json.dumps({"now": DEFAULT_NOW.timestamp() * 1000, "bots": list(bots.values())}).encode(),
            env=os.environ | {"TZ": "UTC"},
        )
        total = Counter()
        for (name, bot), turns in zip(bots.items(), json.loads(played), strict=True):
            total += compare(name, bot, turns, arguments.show)
    print(f"{len(bots)} bots: {summary(total)}")
    return 1 if total["different"] or not total["equal"] else 0


if __name__ == "__main__":
    sys.exit(main())
