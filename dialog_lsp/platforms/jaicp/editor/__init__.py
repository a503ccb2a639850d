"""What the editor needs to know of JAICP's syntax."""
