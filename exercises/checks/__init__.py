"""The hacks' exercises. Each module lists its own in `EXERCISES`."""
