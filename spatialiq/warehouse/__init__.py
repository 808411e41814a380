"""Opening, locking and migrating the DuckDB file, and installing the SQL in it."""
