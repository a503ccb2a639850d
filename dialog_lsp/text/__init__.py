"""Text with positions: sources, spans and edits, JSON and YAML trees, and tables."""
