"""Streamlit's widgets and layout."""
