"""Runs test cases on a session: order, preActions, random choices and verdicts."""
