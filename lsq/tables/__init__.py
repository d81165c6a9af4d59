"""A table and its units; reading files; examples."""
