"""Processes that do the server's heavy work, so that none of it can hold up the event loop."""
