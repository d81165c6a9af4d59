"""Streamlit glue, and the board (web/)."""
