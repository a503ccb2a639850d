"""The rules of dialog sets."""

from __future__ import annotations

from dialog_lsp.model.findings import Rule

MISSING_COLUMN = Rule("missing-column", "error", "A column that is absent or misspelt.")
DUPLICATE_COLUMN = Rule("duplicate-column", "error", "A column that is there twice.")
TOO_MANY_CELLS = Rule("too-many-cells", "error", "A row with more cells than the header.")
ALTERED_CELL = Rule("altered-cell", "warning", "A cell whose text a spreadsheet or YAML changed.")
MISSING_REQUEST = Rule("missing-request", "error", "A step with no request.")
MISSING_EXPECTATION = Rule("missing-expectation", "error", "A step that checks nothing.")
RELATIVE_STATE = Rule("relative-state", "error", "An `expectedState` that is not a full path.")
INVALID_SKIP = Rule("invalid-skip", "error", "A `skip` that is neither `TRUE` nor `FALSE`.")
UNKNOWN_PRE_ACTIONS = Rule("unknown-pre-actions", "error", "`preActions` that name no test case.")
CYCLIC_PRE_ACTIONS = Rule("cyclic-pre-actions", "error", "`preActions` that lead back to their own case.")

RULES = (
    MISSING_COLUMN,
    DUPLICATE_COLUMN,
    TOO_MANY_CELLS,
    ALTERED_CELL,
    MISSING_REQUEST,
    MISSING_EXPECTATION,
    RELATIVE_STATE,
    INVALID_SKIP,
    UNKNOWN_PRE_ACTIONS,
    CYCLIC_PRE_ACTIONS,
)
