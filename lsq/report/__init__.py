"""A finished analysis to working tables and files."""
