"""Columns worked out from others: `plans` says how, `values` does it, and `arranging` adds and removes them."""
