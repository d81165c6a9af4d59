"""The student's document, its edits, history, saved form and links."""
