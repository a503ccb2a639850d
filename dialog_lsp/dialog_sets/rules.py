"""The rules of dialog sets."""

from __future__ import annotations

from dialog_lsp.model.findings import Rule

MISSING_COLUMN = Rule(
    "missing-column",
    "error",
    "A column that is absent or misspelt.",
    """The platform ignores a column that it does not know, and its upload asks for all seven. It is an
    error if the steps have no requests or no expectations without it, and otherwise a warning.""",
    bad="""
    //- set.csv
    testCase,comment,reqest,expectedResponse,expectedState,skip,preActions
    greet,,hello,Hi!,,,
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,Hi!,,,
    """,
)
DUPLICATE_COLUMN = Rule(
    "duplicate-column",
    "error",
    "A column that is there twice.",
    """It is not known which of the two counts, so the set is not run. In YAML it mostly means that a step
    has lost its `- `.""",
    bad="""
    //- set.yaml
    - request: hello
      expectedResponse: Hi!
      request: bye
    """,
    good="""
    //- set.yaml
    - request: hello
      expectedResponse: Hi!
    - request: bye
      expectedResponse: Bye!
    """,
)
TOO_MANY_CELLS = Rule(
    "too-many-cells",
    "error",
    "A row with more cells than the header.",
    """A delimiter inside unquoted text splits its cell, and moves every later cell under the wrong
    column.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,well, hello,Hi!,,,
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,"well, hello",Hi!,,,
    """,
)
ALTERED_CELL = Rule(
    "altered-cell",
    "warning",
    "A cell whose text a spreadsheet or YAML changed.",
    """The step would send or expect something that nobody typed. Spreadsheets turn text into dates and
    formulas, and YAML cuts unquoted text at ` #`.""",
    bad="""
    //- set.yaml
    - request: order #5
      expectedResponse: Done.
    """,
    good="""
    //- set.yaml
    - request: "order #5"
      expectedResponse: Done.
    """,
)
MISSING_REQUEST = Rule(
    "missing-request",
    "error",
    "A step with no request.",
    """There is nothing to send to the bot. Nothing is sent implicitly, not even `/start`.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,,Hi!,,,
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,/start,Hi!,,,
    """,
)
MISSING_EXPECTATION = Rule(
    "missing-expectation",
    "error",
    "A step that checks nothing.",
    """The platform requires an `expectedResponse` or an `expectedState` of every step. For a skipped step
    this is a hint.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,,,,
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,Hi!,,,
    """,
)
RELATIVE_STATE = Rule(
    "relative-state",
    "error",
    "An `expectedState` that is not a full path.",
    """It is compared with the full path of the first state entered, so the step can never pass.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,,Hello,,
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,,/Hello,,
    """,
)
INVALID_SKIP = Rule(
    "invalid-skip",
    "error",
    "A `skip` that is neither `TRUE` nor `FALSE`.",
    """No other value is documented, so it is not known whether the platform plays the step.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,Hi!,,yes,
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,Hi!,,TRUE,
    """,
)
UNKNOWN_PRE_ACTIONS = Rule(
    "unknown-pre-actions",
    "error",
    "`preActions` that name no test case.",
    """The steps that should prepare the conversation cannot be played. The cell holds the exact name of one
    case in the same file.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,Hi!,,,
    leave,,bye,Bye!,,,gret
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,Hi!,,,
    leave,,bye,Bye!,,,greet
    """,
)
CYCLIC_PRE_ACTIONS = Rule(
    "cyclic-pre-actions",
    "error",
    "`preActions` that lead back to their own case.",
    """Each case on the cycle waits for another to be played first, so none can start.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,Hi!,,,leave
    leave,,bye,Bye!,,,greet
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    greet,,hello,Hi!,,,
    leave,,bye,Bye!,,,greet
    """,
)
NAMELESS_STEP = Rule(
    "nameless-step",
    "warning",
    "Rows with no `testCase` under a case that is named on its first row only.",
    """Merged cells look like one case, but each nameless row starts a new conversation. A row is taken to
    stand alone if it sends `/start`, has `preActions` or follows a blank row.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    order,,tea,Which size?,,,
    ,,large,Done.,,,
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    order,,tea,Which size?,,,
    order,,large,Done.,,,
    """,
)
RELIES_ON_SKIPPED_STEP = Rule(
    "relies-on-skipped-step",
    "hint",
    "A step that follows a skipped one in its case.",
    """A skipped step is not sent, so the next one meets the bot without its effect. It is a warning if the
    step expects a state under that of the skipped one.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    order,,tea,,/Order,TRUE,
    order,,large,,/Order/Size,,
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    order,,tea,,/Order,TRUE,
    order,,large,,/Order/Size,TRUE,
    """,
)
LOOK_ALIKE_NAME = Rule(
    "look-alike-name",
    "warning",
    "Case names that differ only in letter case, white space or look-alike letters.",
    """They read as one case but run as two, so the second starts a new conversation.""",
    bad="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    order tea,,tea,Which size?,,,
    Order tea,,large,Done.,,,
    """,
    good="""
    //- set.csv
    testCase,comment,request,expectedResponse,expectedState,skip,preActions
    order tea,,tea,Which size?,,,
    order tea,,large,Done.,,,
    """,
)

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
    NAMELESS_STEP,
    RELIES_ON_SKIPPED_STEP,
    LOOK_ALIKE_NAME,
)
