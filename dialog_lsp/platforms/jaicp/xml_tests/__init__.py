"""XML tests as test cases for the engine."""
