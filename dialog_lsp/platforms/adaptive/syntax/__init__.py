"""The parsers of adaptive dialogs: expressions, path strings and language generation."""
