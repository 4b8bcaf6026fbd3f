"""The database: its schema and migrations, its transactions, and news between its processes."""
