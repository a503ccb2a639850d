"""Finds bots and their settings, reads open buffers over the disk, and supervises test runs."""
