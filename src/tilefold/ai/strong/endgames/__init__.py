"""Crowded 4x4 boards just before the target tile is made, solved instead of estimated."""
