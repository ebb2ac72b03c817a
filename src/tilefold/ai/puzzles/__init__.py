"""Puzzles and the steps of lessons: their aims, their proofs, and mining them from play."""
