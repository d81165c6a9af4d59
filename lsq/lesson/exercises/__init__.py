"""Generated exercises, and their marking."""
