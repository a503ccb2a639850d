"""Words and spelling, for every platform."""
