"""Scorekeeper and rules referee for Rummy 500.

Every module, class and function in this package is internal and may change in any release.
docs/interfaces.md lists what is offered to other programs.
"""
