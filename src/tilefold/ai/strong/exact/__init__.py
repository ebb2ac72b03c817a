"""Perfect play on boards that are small enough to solve."""
