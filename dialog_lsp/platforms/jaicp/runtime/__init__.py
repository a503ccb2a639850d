"""Runs a JAICP bot locally. What it cannot reproduce makes a turn undecided, never wrong."""
