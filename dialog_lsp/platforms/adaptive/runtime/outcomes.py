"""The two ways in which a turn goes wrong."""

from __future__ import annotations


class BotError(Exception):
    """A fault of the bot, which its OnError triggers may handle."""

    where = ""


class Undecided(Exception):
    """Something that we cannot run. No trigger may handle it."""
