"""Misspells the scope of each memory path in real adaptive bots, one at a time, and counts those found.

Usage: python -m tests.conformance.planted_faults CORPUS. Exits 1 if one is missed.

Patterns over the raw text choose the places, so a path that our parsers overlook is a miss.
"""

import random
import re
import sys
from pathlib import Path

from dialog_lsp.workspace.workspace import Workspace

SCOPE = re.compile(
    r"(?<![\w.$@#%/-])(?:(user|conversation|dialog|turn|this|settings|class)\.|\$)(?=[A-Za-z_])"
)
HOLE = re.compile(r"\$\{(?:[^{}]|\{[^{}]*\})*\}")
QUOTED = re.compile(r"""'[^']*'|\\"[^"]*\\"|"[^"]*\"""")
MEMBER = re.compile(r'(?m)^\s*(?:"([^"]*)": )?"(.*)",?\s*$')
# The runtime has no `tokenProperty`, which two samples still carry.
PATH_OR_CONDITION = re.compile(
    r"property|index|page|pageIndex|condition|(?!token)\w+Property|choices|allowInterruptions"
)


def code_spans(path, text):
    """The stretches of a file that the runtime evaluates, for files laid out as Composer saves them."""
    if path.endswith(".lg"):
        text = re.sub(r"(?m)^\s*>.*", lambda comment: " " * len(comment[0]), text)
        return [hole.span() for hole in HOLE.finditer(text)]
    spans = []
    for member in MEMBER.finditer(text):
        key, value = member.groups()
        in_list = key is None and re.search(
            r'"(validations|properties)": \[[^\]]*$', text[: member.start()][-600:]
        )
        is_loop_value = key == "value" and re.search(
            r'"(index|itemsProperty)"[^{}]*$', text[: member.start()][-200:]
        )
        is_loop_value = is_loop_value and "changeType" not in text[: member.start()].rpartition('"$kind"')[2]
        if "${" in value and not value.startswith("="):
            spans += [hole.span() for hole in HOLE.finditer(text, *member.span(2))]
        elif value.startswith("=") or in_list or is_loop_value or PATH_OR_CONDITION.fullmatch(key or ""):
            spans.append(member.span(2))
    return spans


def scope_places(path, text):
    for start, end in code_spans(path, text):
        code = QUOTED.sub(lambda string: " " * len(string[0]), text[start:end])
        for scope in SCOPE.finditer(code):
            yield start + scope.start(), start + scope.end(), scope[1] or "dialog"


def misspelt(word, generator):
    at = generator.randrange(len(word) - 1)
    slips = [
        word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        word[:at] + word[at + 1 :],
        word[:at] + word[at] + word[at:],
    ]
    return generator.choice([slip for slip in slips if slip != word])


def main(corpus):
    generator, workspace = random.Random(1), Workspace()
    folders = [str(Path(corpus, "adaptive", name).resolve()) for name in ("samples", "skills")]
    counts = {"error": 0, "warning": 0, "missed": 0}
    for path in [path for folder in folders for path in workspace.checked_paths(folder)]:
        source = workspace.read(path).facts.source
        for start, end, scope in scope_places(path, source.text):
            typo = misspelt(scope, generator)
            workspace.edit(path, f"{source.text[:start]}{typo}.{source.text[end:]}")
            found = [f for f in workspace.findings(path) if (f.start, f.end) == (start, start + len(typo))]
            outcome = found[0].severity if found and f"`{scope}`" in found[0].help else "missed"
            counts[outcome] += 1
            if outcome == "missed":
                line = source.position(start)[0]
                print(f"missed `{typo}` at {path}:{line + 1}: {source.line(line).strip()[:120]}")
        workspace.close(path)
    print(f"Planted {sum(counts.values())} misspelt scopes: {counts}")
    return 1 if counts["missed"] or not counts["error"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
