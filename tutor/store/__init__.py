"""The database, SQLite or PostgreSQL: its typed rows, connections, migrations and backups."""
