"""The browser's code: model/ is pure, views/ draws, and host/ is all that knows Streamlit's markup."""
