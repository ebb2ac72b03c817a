"""Other people's players: loading one, playing its games, and saying what it did wrong."""
