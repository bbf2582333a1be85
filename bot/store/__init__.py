"""SQLite. All of the SQL is in this package, and none of the policy."""
