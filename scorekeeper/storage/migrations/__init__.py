"""One script for each format. None imports the rest of Scorekeeper, so none changes with it.

Whatever needs today's code is done by `formats.migrate`, once the layout is today's.
"""
