"""Dialog sets: tables of test steps, their checks and their test cases."""
