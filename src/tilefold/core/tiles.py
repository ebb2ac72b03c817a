"""Which numbers are tiles."""

# The largest tile that may be written down. A full 8x8 board of them still keeps the score below
# 2**53, where the page's numbers are exact. Building one takes some 8 trillion moves.
MAX_TILE = 2**44


def is_tile(value: object) -> bool:
    return type(value) is int and 2 <= value <= MAX_TILE and value.bit_count() == 1
