"""Works out which states something in the bot names as a place to go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from dialog_lsp.model.facts import Facts
from dialog_lsp.platforms.jaicp import paths
from dialog_lsp.platforms.jaicp.companions import XmlFacts
from dialog_lsp.platforms.jaicp.states import States
from dialog_lsp.platforms.jaicp.uses import LazyFacts, Target


class Entrances:
    def __init__(self, files: Sequence[Facts], states: States) -> None:
        self._files = [facts for facts in files if not isinstance(facts, XmlFacts)]
        written = {
            path for facts in self._files if isinstance(facts, LazyFacts) for path in facts.derived(_targets)
        }
        self._is_computed = "" in written
        self._prefixes = tuple(path for path in written if path.endswith("/") and path != "/")
        roots = {script.root_theme for script in states.project.scripts} - {"/"}
        entered = {path for path in written if path.startswith("/")}
        entered.update(
            [paths.join(root, path) for root in roots for path in entered], states.triggered_from_afar
        )
        self._entered = {above for path in entered for above in paths.lineage(path)}

    def lead_into(self, path: str) -> bool:
        """Whether the state, or one inside it, may be entered from outside."""
        if path in self._entered or path.startswith(self._prefixes):
            return True
        name = path.rpartition("/")[2]
        return self._is_computed and any(_holds_name(facts, name) for facts in self._files)


def _holds_name(facts: Facts, name: str) -> bool:
    """Whether a computed path may get this name from a string or from a dictionary."""
    text = facts.source.text
    return name in text and (not facts.path.endswith(".sc") or any(name + end in text for end in "\"'`/"))


def _targets(facts: LazyFacts) -> Iterator[str]:
    """Full paths; the known start of a computed one, ending with `/`; and "" where not even that is known."""
    for target in facts.references:
        if isinstance(target, Target):
            written = target.name or target.place.text[target.start : target.end]
            if not written or (target.base is None and written[0] != "/"):
                yield ""
            else:
                yield paths.resolve(target.base or "/", written) + ("" if target.name else "/")
