"""Measures the phrase matcher on real NLU exports, holding out every tenth training phrase.

python -m tests.conformance.intent_guesses FOLDER
"""

import statistics
import sys
import time
from pathlib import Path

from dialog_lsp.language.phrases import PhraseMatcher
from dialog_lsp.platforms.jaicp.nlu import FILES, export_of
from dialog_lsp.platforms.jaicp.runtime.nlu.choosing import GUESS_THRESHOLD
from dialog_lsp.workspace.workspace import Workspace

MIN_PHRASES = 100


def measure(export):
    examples = [(path, text) for path, intent in export.intents.items() for text in intent.phrases]
    if len(examples) < MIN_PHRASES:
        return None
    matcher = PhraseMatcher([each for at, each in enumerate(examples) if at % 10], export.language)
    # A phrase that is repeated in the training part would not be a guess.
    held_out = [(path, text) for path, text in examples[::10] if not matcher.exact(text)]
    right = refused = 0
    seconds = []
    for path, text in held_out:
        began = time.perf_counter()
        label, score = next(iter(matcher.ranked(text)), (None, 0))
        seconds.append(time.perf_counter() - began)
        refused += score < GUESS_THRESHOLD
        right += score >= GUESS_THRESHOLD and label == path
    return (
        f"{len(export.intents)} intents, {len(examples)} phrases: {right} of {len(held_out)} right "
        f"({right / len(held_out):.0%}), {refused} noMatch; first answer {seconds[0]:.2f} s, "
        f"median {statistics.median(seconds) * 1000:.1f} ms"
    )


def main(folder):
    for root in sorted({path.parent for name in FILES for path in Path(folder).rglob(name)}):
        script = next(root.rglob("*.sc"), None)
        if script and (line := measure(export_of(Workspace().bot_of(str(script.resolve()))))):
            print(f"{root.relative_to(folder)}: {line}")


if __name__ == "__main__":
    main(sys.argv[1])
