"""Rooms: their routes, their messages, and the news that everyone in one is sent."""
