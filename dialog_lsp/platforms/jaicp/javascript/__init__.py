"""What a bot's JavaScript says, read without running it."""
