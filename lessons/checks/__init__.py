"""The lessons' exercises. Each module lists its own in `EXERCISES`."""
