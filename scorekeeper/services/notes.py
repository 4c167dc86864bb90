"""The line by which a family remembers a game."""

from scorekeeper.rummy.limits import MAX_NOTE
from scorekeeper.rummy.words import quoted, tidy
from scorekeeper.services.errors import RefusedError
from scorekeeper.services.store import Author
from scorekeeper.services.table import Table


def write_note(author: Author, game_id: str, text: str) -> None:
    note = tidy(text)
    if len(note) > MAX_NOTE:
        raise RefusedError(f"A note has at most {MAX_NOTE} characters. This one has {len(note)}.")

    def work(table: Table) -> str:
        table.game(game_id).row.note = note
        return f"Noted {quoted(note)} on a game" if note else "Removed a game’s note"

    author.change(work)
