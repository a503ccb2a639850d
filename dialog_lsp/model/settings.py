"""The values of one `dialog-lint.yaml`. Paths in it are absolute here."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from dialog_lsp.model.findings import Severity

Levels = Mapping[str, Severity | Literal["off"]]
PathTest = Callable[[str], bool]


class Settings(NamedTuple):
    exclude: PathTest | None = None
    rules: Levels = MappingProxyType({})
    per_file: Sequence[tuple[PathTest, Levels]] = ()
    scopes: Sequence[str] = ()
    provided: Sequence[str] = ()
    functions: Sequence[str] = ()
    bot: str | None = None
    runtime: str | None = None
    modules: Mapping[str, str] = MappingProxyType({})
    encoding: str = "utf-8"
