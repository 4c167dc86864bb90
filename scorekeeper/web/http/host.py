"""What differs between the hosts of the application: a computer's server, and a phone's browser."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Flask

from scorekeeper.formats.spreadsheet.workbook import OpenWorkbook
from scorekeeper.formats.spreadsheet.workbook_cells import parts_of
from scorekeeper.photo.seen import SeenPhoto


@dataclass(frozen=True, kw_only=True)
class Host:
    """The defaults need no library, thread or process that a phone lacks."""

    journal_mode: str  # SQLite's
    # Its pages are then framed by its shell, and its links lead nowhere from any other device.
    is_phone: bool = False
    open_workbook: OpenWorkbook = parts_of
    # From a picture's file to what it shows, with a small JPEG of it.
    read_photo: Callable[[bytes], tuple[SeenPhoto, bytes]] | None = None
    # Adds what every request passes through, such as limits and compression.
    install: Callable[[Flask], None] = lambda _: None
    # May refuse the request.
    count_new_table: Callable[[], None] = lambda: None
    # The name by which phones on its network can find it.
    local_name: Callable[[], str | None] = lambda: None
