"""Parses `.qna` files: questions with their answer and follow-up prompts, and imports."""

from __future__ import annotations

import re
from typing import NamedTuple


class Prompt(NamedTuple):
    label: str
    target: str
    """The id of a pair, or `?` and one of its questions."""


class Pair(NamedTuple):
    id: str
    questions: list[str]
    answer: list[str]
    """Its lines."""
    filters: dict[str, str]
    prompts: list[Prompt]


_ANCHOR = re.compile(r"""<a\s+id\s*=\s*["']([^"']*)""")
_QUESTION = re.compile(r"#+\s*\?(.*)")
_LINK = re.compile(r"\[([^\]]*)\]\((.*)\)")


def parse_qna(text: str) -> tuple[list[Pair], list[str]]:
    pairs: list[Pair] = []
    imports: list[str] = []
    id, section, is_answer = "", "", False
    for written in text.splitlines():
        line = written.strip("\ufeff \t")
        if line.startswith("```"):
            is_answer = bool(pairs) and not is_answer
        elif is_answer:
            pairs[-1].answer.append(written)
        elif anchor := _ANCHOR.match(line):
            id = anchor[1]
        elif question := _QUESTION.match(line):
            pairs.append(Pair(id, [question[1].strip()], [], {}, []))
            id = section = ""
        elif line.startswith("**"):
            section = line.strip("*: ").lower()
        elif link := _LINK.match(line):
            imports.append(link[2].strip())
        elif pairs and line.startswith(("-", "*", "+")):
            _add_item(pairs[-1], section, line[1:].strip())
    return pairs, imports


def _add_item(pair: Pair, section: str, item: str) -> None:
    if section == "filters":
        name, _, value = item.partition("=")
        pair.filters[name.strip()] = value.strip()
    elif section != "prompts":
        pair.questions.append(item)
    elif link := _LINK.match(item):
        pair.prompts.append(Prompt(link[1], link[2].partition("#")[2].strip()))
