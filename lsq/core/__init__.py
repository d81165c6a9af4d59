"""Exact numbers: reading one, fits, statistics and rounding."""
