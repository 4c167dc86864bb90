"""Input files and their problems, as the commands share them."""

import click

from scorekeeper.formats.lines import MAX_BYTES
from scorekeeper.rummy.problems import unreadable

files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True)
json_option = click.option("--json", "as_json", is_flag=True, help="Answer in JSON, a line each.")


def read_file(path: str, limit: int = MAX_BYTES) -> bytes:
    """Reads just past the size limit, so that a huge file is refused and not loaded."""
    try:
        with click.open_file(path, "rb") as file:
            data: bytes = file.read(limit + 1)
            return data
    except OSError as error:
        raise unreadable("bad_line", f"Cannot open {path}: {error.strerror}.") from None
