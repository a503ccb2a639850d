"""Editor features as plain data, written once over the facts of every platform."""
