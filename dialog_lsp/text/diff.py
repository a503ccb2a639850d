"""Unified diffs that `git apply` and `patch` accept, whatever the file's line ends and 8-bit encoding."""

from __future__ import annotations

import codecs
import io
from difflib import Match, SequenceMatcher


class _LineByLine(SequenceMatcher[bytes]):
    """Pairs the lines by number. difflib's search takes minutes over a large table with many changes."""

    def __init__(self, old: list[bytes], new: list[bytes]) -> None:
        super().__init__(None, old, new)
        self._same = [ours == theirs for ours, theirs in zip(old, new, strict=True)]

    def get_matching_blocks(self) -> list[Match]:
        ends = [at for at, same in enumerate([*self._same, False]) if not same]
        starts = [0, *[end + 1 for end in ends]]
        runs = [Match(at, at, end - at) for at, end in zip(starts, ends, strict=False) if end > at]
        return [*runs, Match(len(self._same), len(self._same), 0)]


def unified_diff(name: str, before: bytes, after: bytes) -> list[bytes]:
    """The lines of the diff, each with its end."""
    old, new = _lines(before), _lines(after)
    matcher = _LineByLine(old, new) if len(old) == len(new) else SequenceMatcher(None, old, new)
    # `patch` takes a name to end at its first space, unless a tab follows it.
    label = (name.lstrip("/") + "\t" * (" " in name)).encode(errors="surrogateescape")
    lines = [b"--- a/%b\n" % label, b"+++ b/%b\n" % label]
    for hunk in matcher.get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        lines.append(b"@@ -%b +%b @@\n" % (_range(first[1], last[2]), _range(first[3], last[4])))
        for kind, old_start, old_end, new_start, new_end in hunk:
            lines += [(b" " if kind == "equal" else b"-") + line for line in old[old_start:old_end]]
            lines += [b"+" + line for line in new[new_start:new_end] if kind != "equal"]
    return [line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines]


def _lines(data: bytes) -> list[bytes]:
    # No tool patches UTF-16, so its diff is only for reading.
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16").encode()
    return io.BytesIO(data).readlines()


def _range(start: int, end: int) -> bytes:
    return b"%d,%d" % (start + (end > start), end - start)
