"""The plain data that every layer shares: facts, findings, scopes, test cases and turns."""
