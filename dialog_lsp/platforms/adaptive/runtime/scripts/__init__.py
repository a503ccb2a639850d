"""Runs `Microsoft.Test.Script` files, as the test channel of the SDK does."""
