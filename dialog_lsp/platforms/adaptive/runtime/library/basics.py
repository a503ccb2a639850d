"""Arithmetic, comparison, and the functions that nearly every bot uses."""

from __future__ import annotations

from dialog_lsp.platforms.adaptive.runtime.library import Function
from dialog_lsp.platforms.adaptive.runtime.values import are_equal, as_text, is_number

TABLE: dict[str, Function] = {
    "add": lambda s, *v: sum(v) if all(map(is_number, v)) else "".join(as_text(x, s.dialect) for x in v),
    "sub": lambda s, a, b: a - b,
    "mul": lambda s, a, b: a * b,
    "div": lambda s, a, b: a // b,
    "mod": lambda s, a, b: a % b,
    "equals": lambda s, a, b: are_equal(a, b),
    "differs": lambda s, a, b: not are_equal(a, b),
    "less": lambda s, a, b: a is not None and b is not None and a < b,
    "lessOrEquals": lambda s, a, b: a is not None and b is not None and a <= b,
    "greater": lambda s, a, b: a is not None and b is not None and a > b,
    "greaterOrEquals": lambda s, a, b: a is not None and b is not None and a >= b,
    "concat": lambda s, *v: "".join(as_text(x, s.dialect) for x in v),
    "coalesce": lambda s, *v: next((x for x in v if x is not None), None),
    "exists": lambda s, v: v is not None,
    "empty": lambda s, v: v is None or (isinstance(v, str | list | dict) and not v),
    "count": lambda s, v: len(v),
    "length": lambda s, v: len(v or ""),
    "int": lambda s, v: int(float(v)),
    "string": lambda s, v: as_text(v, s.dialect),
    "contains": lambda s, c, v: c is not None and v in c,
    "createArray": lambda s, *v: list(v),
    "toLower": lambda s, v: (v or "").lower(),
    "toUpper": lambda s, v: (v or "").upper(),
    "trim": lambda s, v: (v or "").strip(),
    "first": lambda s, v: v[0] if v else None,
    "json": lambda s, v: __import__("json").loads(v),
    "join": lambda s, v, a, b=None: (
        a.join(as_text(x, s.dialect) for x in v)
        if b is None or len(v) < 2
        else a.join(as_text(x, s.dialect) for x in v[:-1]) + b + as_text(v[-1], s.dialect)
    ),
    "isDialogActive": lambda s, *ids: any(each in s.conversation.dialog_context(s)["stack"] for each in ids),
    "isActionActive": lambda s, *ids: any(each in s.conversation.dialog_context(s)["stack"] for each in ids),
    "hasPendingActions": lambda s: bool(s.frame and s.frame.plans),
}
