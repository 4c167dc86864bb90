"""The database: its rows, their JSON columns and their migrations. Internal."""
