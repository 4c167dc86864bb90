"""The scorecard's page."""
