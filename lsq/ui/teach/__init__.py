"""The parts of /teach."""
