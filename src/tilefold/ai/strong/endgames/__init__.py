"""Crowded 4x4 boards just before a great merge, solved to the end instead of estimated."""
