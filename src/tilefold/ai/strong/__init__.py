"""The strong player: its searches, networks, endgames and shipped data."""
