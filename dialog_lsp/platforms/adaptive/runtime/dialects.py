"""Where the .NET and the JavaScript runtime differ. Nothing else asks which of the two is meant."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from dialog_lsp.model.turns import Json


def is_true(value: Json) -> bool:
    """Truth for `!`, `&&`, `||` and templates' conditions, in both runtimes."""
    return value is not None and value is not False


def _is_truthy(value: Json) -> bool:
    return isinstance(value, list | dict) or bool(value)


def _converts_to_true(value: Json) -> bool:
    return value.strip().lower() == "true" if isinstance(value, str) else _is_truthy(value)


class Dialect(NamedTuple):
    booleans: tuple[str, str]
    """How false and true print."""
    holds: Callable[[Json], bool]
    """Whether an action's or a trigger's condition holds."""
    is_answer: Callable[[Json], bool]
    """Whether an input takes a value from memory as its answer."""
    raises_property_errors: bool
    """Whether a property whose expression fails is an error, rather than null."""
    refuses_read_only_writes: bool
    checks_path_characters: bool
    nests_dotted_options: bool
    takes_last_case: bool
    """Whether a switch runs the last of several matching cases."""
    rereads_loop_items: bool
    takes_any_value_as_text: bool
    """Whether an input reads a number, a boolean or an object as its text."""
    counts_choices_from_end: bool
    """Whether "the last one" picks a choice."""
    has_length_property: bool


DIALECTS = {
    "dotnet": Dialect(
        booleans=("False", "True"),
        holds=_converts_to_true,
        is_answer=lambda value: value is not None,
        raises_property_errors=False,
        refuses_read_only_writes=True,
        checks_path_characters=False,
        nests_dotted_options=True,
        takes_last_case=False,
        rereads_loop_items=False,
        takes_any_value_as_text=True,
        counts_choices_from_end=True,
        has_length_property=True,
    ),
    "js": Dialect(
        booleans=("false", "true"),
        holds=_is_truthy,
        is_answer=_is_truthy,
        raises_property_errors=True,
        refuses_read_only_writes=False,
        checks_path_characters=True,
        nests_dotted_options=False,
        takes_last_case=True,
        rereads_loop_items=True,
        takes_any_value_as_text=False,
        counts_choices_from_end=False,
        has_length_property=False,
    ),
}
