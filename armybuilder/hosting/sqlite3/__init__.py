"""Django's SQLite backend, able to read from a full or read-only disk."""
