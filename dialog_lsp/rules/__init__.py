"""The checks that hold for every platform."""
