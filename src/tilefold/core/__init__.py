"""The rules of the game: standard library only, no I/O. The page mirrors them in web/core."""
