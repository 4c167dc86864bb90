"""The family record."""
