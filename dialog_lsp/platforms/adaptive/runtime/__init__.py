"""Runs adaptive dialogs. Nothing is stored between turns, so a waiting dialog is a paused generator."""
