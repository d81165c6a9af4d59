"""Generated exercises and their checkers."""
