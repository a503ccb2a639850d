"""A language policy: for each locale, the locales to try in its place."""

from __future__ import annotations

from dialog_lsp.text.tree import Mapping, Node, find, listed, plain

Policy = dict[str, list[str]]
"""In lower case. An empty one stands for the SDK's default."""


def policy_of(holder: Node | None) -> Policy:
    node = find(holder, "languagePolicy")
    return {
        locale.lower(): [str(plain(each)).lower() for each in listed(chain)]
        for locale, chain in (node.members.items() if isinstance(node, Mapping) else ())
    }


def chain_of(policy: Policy, locale: str) -> list[str]:
    """Best first."""
    if not policy:
        return list(dict.fromkeys([locale, locale.partition("-")[0], ""]))
    return list(dict.fromkeys([*policy.get(locale, ()), *policy.get("", ())]))
