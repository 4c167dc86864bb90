"""Finds the melds and lay-offs among everyone's table cards. docs/architecture.md explains how."""
