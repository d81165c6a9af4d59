"""Text and files to a table; the workspace, its edits and its saved form; examples."""
