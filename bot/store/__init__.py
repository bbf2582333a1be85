"""SQLite: the connection, transactions, migrations and backups."""
