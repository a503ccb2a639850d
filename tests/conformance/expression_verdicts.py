"""Evaluates generated expressions with our runtime and with Microsoft's JavaScript one, and compares them.

Usage: python -m tests.conformance.expression_verdicts --peers DIR [--seed N] [--count N] [--verbose].
DIR has the npm package `adaptive-expressions`. Exits 1 if too many differ without our saying so.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict

from dialog_lsp.platforms.adaptive.functions import FUNCTIONS
from dialog_lsp.platforms.adaptive.runtime.compiler import compiled
from dialog_lsp.platforms.adaptive.runtime.library.conversions import Bytes
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError, Undecided
from dialog_lsp.platforms.adaptive.runtime.values import are_equal, copied
from dialog_lsp.platforms.adaptive.uses import LAMBDA_FUNCTIONS
from tests.platforms.adaptive.evaluating import NOW, scope_of

GOAL = 0.99
PEER = """
const {memory, expressions, now} = JSON.parse(require('fs').readFileSync(0, 'utf8'));
globalThis.Date = class extends Date {
  constructor(...given) { super(...(given.length ? given : [now])); }
  static [Symbol.hasInstance](value) { return Object.prototype.toString.call(value) === '[object Date]'; }
};
console.warn = console.error = () => {};
const {Expression} = require('adaptive-expressions');
function plain(key, value) {
  if (this[key] && this[key].toJSNumber) return this[key].toJSNumber();
  if (value instanceof Uint8Array) return String.fromCharCode(...value);
  if (typeof value === 'number' && !isFinite(value)) return String(value);
  return typeof value === 'string' ? Buffer.from(value).toString() : value ?? null;
}
console.log(JSON.stringify(expressions.map(text => {
  try {
    const {value, error} = Expression.parse(text).tryEvaluate({user: JSON.parse(JSON.stringify(memory))});
    return error ? ['error', String(error)] : ['value', JSON.parse(JSON.stringify(value, plain))];
  } catch (error) { return ['error', String(error)]; }
})));
"""
# fmt: off
SAMPLES = {
    "number": [0, 1, 2, 3, -1, -7, 12, 2.5, -2.5, 0.1, 1234.5678, 1000000, 0.00001],
    "count": [0, 1, 2, 3, 5, -1],
    "text": ["", "a", "hello world", " Hello, WORLD ", "o", "l", "12", "3.7kg", "false", "élan Vital", "a😀b",
             "it's 2nd-hand", "a%20b", "aGVsbG8=", "data:text/plain;base64,aGk="],
    "condition": [True, False],
    "numbers": [[1, 2, 3], [10, 9, 2.5], [2, 2, 1]],
    "list": [[], ["b", "a", "C", "a"], [1, [2, [3]]], [3, 10, 2], [{"n": 2, "k": "x"}, {"n": 1, "k": "y"}]],
    "object": [{}, {"n": 1, "k": "x"}, {"k": {"n": [1, 2]}, "cars": [{"n": 1, "k": "x"}, {"n": 5,
    "k": "y"}]}],
    "name": ["n", "k", "K", "k.n", "new"],
    "json": ['{"k": {"n": 1}}', "[1, 2.0]", "{'a': 1}", {"cars": [{"n": 1, "k": "x"}, {"n": 5, "k": "y"}]}],
    "path": [".k", ".k.n", ".cars.k", ".cars[0]", "..n", '.cars{.k === "y"}.n', ".cars{.n > 1}",
        ".cars[1:].n",
             ".cars[0].n", ".*"],
    "xml": ["<a><b>1</b><b>2</b></a>"],
    "xpath": ["/a/b", "sum(/a/b)", "count(//b)", "/a/c", "string(/a/b[2])", "/a/b/text()"],
    "pattern": ["^h", r"\d+", r"^\w+ \w+$", "(?i)world", "[a-c]$", "l{2}", "(o|e)"],
    "format": ["", "yyyy-MM-dd", "MM/dd/yy", "dddd, MMMM d", "h:mm tt", "HH:mm:ss.fff", "o", "d", "D", "s",
        "u",
               "ddd MMM", "yyyy-MM-ddTHH:mm:ssZ", "d 'of' MMMM", "zzz", "ss.ff", "YYYY-MM-DD", "hh K"],
    "locale": ["en-US", "de-DE", "fr-FR", "en-GB"],
    "unit": ["Second", "Minute", "Hour", "Day", "Week", "Month", "Year"],
    "timeZone": ["Pacific Standard Time", "W. Europe Standard Time", "India Standard Time", "Asia/Tokyo",
        "UTC"],
    "timex": ["2020-12-20", "XXXX-12-20", "XXXX-02-29", "XXXX-WXX-3", "2020", "XXXX-03", "2020-W12", "SU",
        "T14",
              "T14:30", "TEV", "PT30M", "P2D", "PRESENT_REF", "2020-12-20T10:15:05", "TXX:15:00", "TXX:45:10",
              "(2020-01-01,2020-01-05,P4D)", "(T14,T18,PT4H)", "XXXX-05-WXX-2-3"],
    "uri": ["https://Example.com:8080/a/b?x=1&y=a b#top", "http://example.com", "https://example.com/a/../é"],
    "base64": ["aGVsbG8=", "w6lsYW4=", "aGk", "data:text/plain;base64,aGk="],
    "ticks": [637243624200000000, 36000000000, 0],
}
KINDS = {
    "number": "base power decimals seconds least limit",
    "count": "start end length depth days hours minutes amount",
    "text": "ending beginning old new separator lastSeparator", "timestamp": "today first second",
    "name": "property",
}
BY_FUNCTION = {
    "add": "number text", "sub": "number", "mul": "number", "div": "number", "mod": "count", "exp": "count",
    "max": "number numbers", "min": "number numbers", "less": "number", "greater": "number", "range": "count",
    "lessOrEquals": "text", "greaterOrEquals": "number", "concat": "text text list", "union": "list numbers",
    "intersection": "list numbers", "merge": "object", "json": "json", "round": "number count",
    "base64": "text", "dataUriToString": "base64", "base64ToString": "base64", "base64ToBinary": "base64",
    "int": "text number", "float": "text number",
}
RESULTS = {
    "number": "add sub mul length count abs floor sum", "text": "toUpper trim concat string replace join",
    "list": "split createArray where select take", "timestamp": "addDays startOfDay",
    "condition": "equals less exists empty not and contains",
}
OPERATORS = {"number": "+ - * / %", "condition": "== != < >= && ||", "text": "+ &"}
FORMS = [
    "<list>[<count>]", "<list>[<count>].n", "<object>[<name>]", "<object>.K", "<text>.length",
    "<list>.length",
    "`a ${<number>} ${<text>}`", "`${<list>}${<condition>}`", "-<number>", "!<condition>", "<text> ?? <text>",
    "<condition> ? <text> : <number>", "<number> - <number> * <number> + <number>", "2 ^ <count> ^ 2",
    "[<text>, 1.50, null]", "{a: <text>, 'b c': <list>}", "<number> + 0.1 + 0.2 == <number> + 0.3",
    r"'a\'\n\\ \d' + <text>", r"`\${a} \` \n \\ ${<text>}`", "stringOrValue('${<number>}')",
    "stringOrValue('a ${<number>}')", "getProperty('user.text2')", "<list> == <list>", "<object> != <object>",
]
UNCOMPARED = {
    "rand", "newGuid", "optional", "ignore", "hasPendingActions", "isDialogActive", "isActionActive",
    "setPathToValue",
}
"""They rest on chance, or need a dialog."""
# fmt: on
KIND_OF = {name: kind for kind, names in KINDS.items() for name in names.split()}


class Generator:
    """Mostly sensible arguments; one in twelve is of any kind, or missing."""

    def __init__(self, seed):
        self.random = pick = random.Random(seed)
        stamps = [
            f"{pick.choice((2019, 2020))}-{pick.choice((1, 2, 2, 7)):02}-{pick.randint(1, 28):02}"
            f"T{pick.randrange(24):02}:{pick.choice((0, 37)):02}:09.{pick.randrange(1000):03}Z"
            for _ in range(12)
        ]
        self.samples = SAMPLES | {
            "timestamp": [
                *stamps,
                "2020-01-31T12:00:00.000Z",
                "2020-03-15",
                "2020-03-15T08:30:00",
                "3/15/2020",
            ],
            "number": SAMPLES["number"] + [round(pick.uniform(-99, 99), digits) for digits in range(4)],
        }
        self.memory = {
            f"{kind}{at}": value for kind, values in self.samples.items() for at, value in enumerate(values)
        }

    def value(self, kind, depth):
        pick = self.random
        if kind == "collection":
            kind = pick.choice(("list", "numbers", "text", "object"))
        if kind not in self.samples or pick.random() < 1 / 16:
            kind = pick.choice(("number", "text", "condition", "list", "object"))
        if pick.random() < 1 / 48:
            return "user.missing"
        if depth and kind in RESULTS and pick.random() < 0.2:
            return self.call(pick.choice(RESULTS[kind].split()), depth - 1)
        return f"user.{kind}{pick.randrange(len(self.samples[kind]))}"

    def call(self, name, depth):
        pick, kinds = self.random, []
        if name in LAMBDA_FUNCTIONS:
            body = pick.choice(("x", "x.n", "x > 1", "x.value", "string(x)", "x == 'a'"))
            return f"{name}({self.value('collection', depth)}, x, {body})"
        for parameter in FUNCTIONS[name].parameters:
            if not parameter.isalpha() and pick.random() < 0.5:
                break
            word = parameter.strip("[].")
            kinds.append(
                pick.choice(BY_FUNCTION[name].split()) if name in BY_FUNCTION else KIND_OF.get(word, word)
            )
        kinds = ["xml", "xpath"] if name == "xPath" else kinds
        return f"{name}({', '.join(self.value(kind, depth) for kind in kinds)})"

    def expression(self):
        """With the function or operator that it tries."""
        pick = self.random
        if pick.random() < 0.1:
            form = pick.choice(FORMS)
            return form, re.sub(r"<(\w+)>", lambda kind: self.value(kind[1], 1), form)
        if pick.random() < 0.9:
            name = pick.choice(sorted(FUNCTIONS.keys() - UNCOMPARED))
            return name, self.call(name, 1)
        kind = pick.choice(list(OPERATORS))
        sign = pick.choice(OPERATORS[kind].split())
        kind = pick.choice(("number", "text")) if kind == "condition" else kind
        return sign, f"{self.value(kind, 1)} {sign} {self.value(kind, 1)}"


def ours(text, memory):
    """The outcome, and whether it was marked as approximate."""
    scope = scope_of("js", copied(memory))
    try:
        value = compiled(text)(scope)
        outcome = ["value", "".join(value) if type(value) is Bytes else value]
    except BotError as error:
        outcome = ["error", str(error)]
    except Undecided as error:
        outcome = ["undecided", str(error)]
    return outcome, bool(scope.conversation.approximations)


def theirs(expressions, memory, peers):
    given = json.dumps({"memory": memory, "expressions": expressions, "now": NOW.isoformat()})
    environment = os.environ | {"TZ": "UTC", "LC_ALL": "en_US.UTF-8"}
    done = subprocess.run(
        ["node", "-e", PEER],
        input=given.encode(),
        cwd=peers,
        env=environment,
        check=True,
        capture_output=True,
    )
    return json.loads(done.stdout)


def verdict(mine, peer, is_approximate):
    if mine[0] == peer[0] == "error":
        return "same error"
    if are_equal(mine, peer) or (
        type(mine[1]) is int and mine[0] == peer[0] and are_equal(float(mine[1]), peer[1])
    ):
        return "same value"
    return (
        "undecided" if mine[0] == "undecided" else "marked as approximate" if is_approximate else "different"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--verbose", action="store_true", help="also list the undecided and the approximate")
    options = parser.parse_args()
    generator = Generator(options.seed)
    cases, memory = [generator.expression() for _ in range(options.count)], generator.memory
    totals, groups = Counter(), defaultdict(list)
    for (name, text), peer in zip(
        cases, theirs([text for _, text in cases], memory, options.peers), strict=True
    ):
        mine, is_approximate = ours(text, memory)
        result = verdict(mine, peer, is_approximate)
        totals[result] += 1
        if result == "different" or (options.verbose and not result.startswith("same")):
            groups[result, name].append((text, mine, peer))
    for (result, name), found in sorted(groups.items(), key=lambda group: (group[0][0], -len(group[1]))):
        print(f"{name}: {len(found)} {result}")
        for text, mine, peer in sorted(found, key=lambda case: len(case[0]))[:2]:
            shown = re.sub(r"user\.(\w+)", lambda path: repr(memory.get(path[1])), text)
            print(f"  {shown:.130} | ours {mine[1]!r:.60} | theirs {peer[1]!r:.60}")
    print(", ".join(f"{count:,} {result}" for result, count in totals.most_common()))
    return int(totals["different"] > (1 - GOAL) * options.count)


if __name__ == "__main__":
    sys.exit(main())
