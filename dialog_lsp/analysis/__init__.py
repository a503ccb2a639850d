"""One bot's facts, linked, and what a platform supplies to link them."""
