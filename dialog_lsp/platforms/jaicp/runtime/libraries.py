"""Finds Underscore and Moment where Node.js would, and compiles each of their files once."""

from __future__ import annotations

import os
import re
from functools import cache
from pathlib import Path

from dialog_lsp.platforms.jaicp.javascript.engine import new_context
from dialog_lsp.platforms.jaicp.runtime.outcomes import Lacking

# Minified, since a stack trace tells the bot's own code by its high line numbers.
_MAIN_FILES = {
    "underscore": ("underscore-umd-min.js", "underscore-min.js"),
    "moment": ("min/moment.min.js",),
}
_LOCALE = re.compile(r"\./locale/[a-z-]+")


def library(root: str, name: str, locale: str | None) -> bytes | None:
    """A CommonJS module as a function. None for a locale that Moment lacks."""
    package, main = _find(root, name, os.environ.get("NODE_PATH", ""))
    if locale is None:
        return _compiled(main)
    file = package / f"{locale}.js"
    return _compiled(file) if _LOCALE.fullmatch(locale) and file.is_file() else None


@cache
def _find(root: str, name: str, node_path: str) -> tuple[Path, Path]:
    top = Path(root).absolute()
    folders = [folder / "node_modules" for folder in (top, *top.parents)]
    for folder in folders + [Path(each) for each in node_path.split(os.pathsep) if each]:
        for file in _MAIN_FILES[name]:
            if (folder / name / file).is_file():
                return folder / name, folder / name / file
    raise Lacking(
        name.capitalize(), "is not installed; run `npm install underscore moment` in the bot's folder"
    )


@cache
def _compiled(file: Path) -> bytes:
    text = file.read_text(encoding="utf-8")
    return bytes(new_context().compile(f"(function (module, exports, require) {{{text}\n}})"))
