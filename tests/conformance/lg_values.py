"""Evaluates every template of the corpus's `.lg` files, and compares each value with Microsoft's library's.

Usage: python -m tests.conformance.lg_values CORPUS PEERS [--verbose]. Exits 1 if under 98% agree.

Each template runs twice on both sides: with empty memory and the first variants, and with a text for each
parameter and the second variants. Two errors agree, whatever their wording.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from dialog_lsp.engine.world import Conditions, ReplayedWorld
from dialog_lsp.platforms.adaptive.runtime.activities import activity_from
from dialog_lsp.platforms.adaptive.runtime.conversation import Conversation
from dialog_lsp.platforms.adaptive.runtime.dialects import DIALECTS
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError, Undecided
from dialog_lsp.workspace.workspace import Workspace

GOAL = 0.98
PEER = """
const fs = require("fs");
const { Templates, LGResource, EvaluationOptions } = require("botbuilder-lg");
const { ActivityFactory } = require("botbuilder-core");
Templates.enableFromFile = true;
const read = (file) => new LGResource(file, file, fs.readFileSync(file, "utf8"));
const { imports, cases } = JSON.parse(fs.readFileSync(0, "utf8"));
const attempt = (work) => { try { return work(); } catch { return "error"; } };
const answers = Object.entries(cases).map(([file, calls]) => {
  const lg = attempt(() => Templates.parseResource(read(file), (from, id) => read(imports[from.id][id])));
  if (lg === "error" || lg.allDiagnostics.some((each) => each.severity === 0)) return null;
  return calls.map(([text, randomValue]) => attempt(() => {
    const memory = { conversation: { testOptions: { randomValue } } };
    const value = lg.evaluateText(text, memory, new EvaluationOptions());
    return [value, attempt(() => ActivityFactory.fromObject(value))];
  }));
});
console.log(JSON.stringify(answers));
"""


def calls_of(facts):
    for template in facts.definitions:
        if template.kind == "template":
            arguments = ", ".join(f"'{name}'" for name in template.parameters or ())
            yield from ((f"${{{template.name}()}}", 0), (f"${{{template.name}({arguments})}}", 1))


def ours(bot, facts, text, variant):
    conversation = Conversation(bot, None, ReplayedWorld(Conditions(), (), {}))
    conversation.world.now = datetime.now(UTC)
    conversation.scopes["conversation"] = {"testOptions": {"randomValue": variant}}
    try:
        value = bot.templates.generate_in(facts, text, conversation.scope())
    except BotError:
        return "error"
    except Undecided:
        return "undecided"
    return [value, activity_from(value, bot.dialect)]


def comparable(value):
    """Without what JavaScript leaves undefined, and without the time of day."""
    if type(value) is dict:
        return {key: comparable(inner) for key, inner in value.items() if inner is not None}
    if type(value) is list:
        return [comparable(item) for item in value]
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "time", value) if type(value) is str else value


def compare(folder, peers):
    """Yields a verdict and its evidence for each call. The folder is taken for one bot."""
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(shutil.copytree(folder, Path(temporary).resolve() / "bot", copy_function=shutil.copyfile))
        root.chmod(0o700)
        (root / "bot.botproj").touch()
        files = Workspace().bot_of(str(root / "bot.botproj"))
        bot, links = files.platform.load(files).bot, files.analysis.lg
        bot.dialect = DIALECTS["js"]
        imports = {
            facts.path: {
                link.name: file.path for link, _ in facts.imports for file in links.imported(facts, link.name)
            }
            for facts in links.files
        }
        cases = {facts.path: list(calls_of(facts)) for facts in links.files}
        job = json.dumps({"imports": imports, "cases": cases})
        done = subprocess.run(
            ["node", "-e", PEER], cwd=peers, input=job, check=True, capture_output=True, text=True
        )
        for facts, answers in zip(links.files, json.loads(done.stdout), strict=True):
            for (text, variant), theirs in zip(cases[facts.path], answers or (), strict=False):
                mine = ours(bot, facts, text, variant)
                agrees = comparable(mine) == comparable(theirs)
                verdict = "undecided" if mine == "undecided" else "agree" if agrees else "differ"
                verdict = "agree on an error" if mine == theirs == "error" else verdict
                yield verdict, f"{Path(facts.path).name} {text}\n  ours   {mine}\n  theirs {theirs}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("peers", type=Path, help="a folder with Microsoft's packages")
    parser.add_argument("--verbose", action="store_true")
    arguments = parser.parse_args()
    adaptive = arguments.corpus / "adaptive"
    bots = sorted({project.parent for project in adaptive.rglob("*.botproj")})
    counts = Counter()
    for folder in (adaptive / "lg-tests", *bots):
        for verdict, evidence in compare(folder, arguments.peers):
            counts[verdict] += 1
            if arguments.verbose and not verdict.startswith("agree"):
                print(evidence)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return 0 if counts["agree"] + counts["agree on an error"] >= GOAL * counts.total() > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
