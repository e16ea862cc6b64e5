"""DuckDB: the only SQL in the project."""
