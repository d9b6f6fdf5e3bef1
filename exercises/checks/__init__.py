"""What students get of the hacks' exercises: stored values, and ways to measure an outcome."""
