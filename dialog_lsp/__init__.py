"""A language server, linter and local test runner for chatbot dialog files."""

__version__ = "0.1.0"
