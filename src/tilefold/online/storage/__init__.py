"""Where refereed games and rankings are kept: SQLite or PostgreSQL."""
