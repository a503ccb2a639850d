"""The parsers of JAICP scripts and patterns, shared by the linter and the runtime."""
