"""What stands in for the platform's NLU service: entities, intents and slots."""
