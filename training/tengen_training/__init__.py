"""Makes tengen's network weights and playout shapes. See docs/training.md."""
