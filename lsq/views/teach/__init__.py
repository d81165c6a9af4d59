"""What Teach shows of the ready lesson."""
