"""The embedded JavaScript engine, under its limits."""

from __future__ import annotations

import re
from typing import Any

MEMORY_LIMIT = 256 << 20
STACK_LIMIT = 512 << 10


def new_context() -> Any:
    import _quickjs

    context = _quickjs.Context()
    context.set_memory_limit(MEMORY_LIMIT)
    context.set_max_stack_size(STACK_LIMIT)
    return context


def as_expression(text: str) -> str:
    """Without the semicolon that may end a condition or a `{{ }}`."""
    return re.sub(r";\s*(//[^\n\"']*)?\Z", "", text)
