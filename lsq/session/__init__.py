"""One visitor: the acknowledged log and its typed messages. Nothing here knows Streamlit."""
