"""What the players share: bitboards, compiling, stored arrays, and the training loop."""
