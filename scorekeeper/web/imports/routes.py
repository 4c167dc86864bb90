"""Importing a file. The preview carries the file in its form, so nothing is stored before a yes."""

import base64
import gzip
import zlib
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import cast

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.lines import MAX_BYTES
from scorekeeper.formats.spreadsheet.grid import MAX_SPREADSHEET_BYTES, Spreadsheet
from scorekeeper.formats.uploads import MAX_UPLOAD_BYTES, read_upload
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import RefusedError, UnreadableError, require
from scorekeeper.services import importing
from scorekeeper.services.repeats import find_repeats
from scorekeeper.storage.contents import Contents
from scorekeeper.web.home.setup import host_new_table
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import author, current, reading, site
from scorekeeper.web.http.links import PREFIX
from scorekeeper.web.http.pools import Pool, in_pool
from scorekeeper.web.imports.form import SpreadsheetForm, people_of
from scorekeeper.wording.names import Names

blueprint = Blueprint("imports", __name__)
_MOST_CARRIED = 950_000  # characters, which leaves room for the answers in the largest form
_GZIP = b"\x1f\x8b"


@blueprint.route("/import", methods=["GET", "POST"])
@blueprint.route(f"{PREFIX}/import", methods=["GET", "POST"], endpoint="into_table")
@in_pool(Pool.FILES)
def start() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("imports/choose.html", causes=[])
    if request.mimetype == "multipart/form-data":  # Only it has a limit on its number of fields.
        request.max_content_length = MAX_UPLOAD_BYTES
    try:
        data = _sent_file()
        found = read_upload(data, site().host.open_workbook)
        is_confirmed = "confirm" in request.form and "refresh" not in request.form
        if isinstance(found, Spreadsheet):
            return _spreadsheet(found, data, is_confirmed)
        if isinstance(found, Contents):
            return _table(found, data, is_confirmed)
        return _game(found, data, is_confirmed)
    except RefusedError as error:
        problems = error.problems if isinstance(error, UnreadableError) else [error]
        return render_template("imports/choose.html", causes=[*map(str, problems)]), 422


def _sent_file() -> bytes:
    """Only a file may be large, since text costs many times its size."""
    try:
        typed = sum(len(value) for _, value in request.form.items(multi=True))
    except RequestEntityTooLarge:
        if (request.content_length or 0) > MAX_UPLOAD_BYTES:
            raise
        request.form, typed = ImmutableMultiDict(), MAX_UPLOAD_BYTES  # The page reads it again.
    require(typed <= MAX_BYTES, "That is too much to paste. Save it as a file, and choose that.")
    file = request.files.get("file")
    chosen = b"" if file is None else cast(BytesIO, file.stream).getvalue()  # with no copy
    return chosen or request.form.get("cells", "").encode() or _carried()


def _carried() -> bytes:
    try:
        data = base64.urlsafe_b64decode(request.form.get("carried", ""))
        if not data.startswith(_GZIP):
            return data
        return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(data, MAX_SPREADSHEET_BYTES + 1)
    except (ValueError, zlib.error):
        raise RefusedError("The file did not arrive whole. Choose it again.") from None


def _spreadsheet(file: Spreadsheet, data: bytes, is_confirmed: bool) -> ResponseReturnValue:
    own_rules = current().game.rules if "link" in g else None
    form = SpreadsheetForm(file, request.form, _people(), own_rules)
    repeats = _repeats(form.files)
    is_ready = not form.problems and not form.is_unanswered and _was_warned_of(repeats)
    if is_confirmed and is_ready:
        new = [each for each, is_old in zip(form.files, repeats, strict=True) if not is_old]
        if "link" in g and form.wins and not new and request.form.get("skip_repeats") != "no":
            importing.import_wins(author(), form.wins)
            return confirmed("record.show")
        files = new if new and request.form.get("skip_repeats") != "no" else form.files
        return _store(files or [form.first_game], form.wins)
    packed = gzip.compress(data, 6, mtime=0)
    page = _preview("imports/spreadsheet.html", packed, form=form, repeats=sum(repeats))
    is_refused = is_confirmed or (form.problems and "refresh" not in request.form)
    return page, 422 if is_refused else 200


def _table(contents: Contents, data: bytes, is_confirmed: bool) -> ResponseReturnValue:
    if is_confirmed:
        return host_new_table(lambda: importing.new_table(contents))
    new = importing.new_table(contents)
    names = Names(new.table.names)
    return _preview("imports/table.html", data, new=new, names=names, in_progress=False)


def _game(file: GameFile, data: bytes, is_confirmed: bool) -> ResponseReturnValue:
    people, causes = people_of(file.sheet.players, request.form, _people()), []
    try:
        file = file.renamed(checked_names([person.name for person in people]))
    except RefusedError as error:
        causes = [str(error)]
    repeats = _repeats([file])
    if is_confirmed and not causes and _was_warned_of(repeats):
        return _store([file], {})
    values = {"game": file.game(file.sheet.players), "people": people, "repeats": sum(repeats)}
    page = _preview(
        "imports/game.html",
        data,
        names=Names(),
        causes=causes,
        known=_people().people.values(),
        **values,
    )
    return page, 422 if is_confirmed else 200


def _preview(template: str, data: bytes, **values: object) -> str:
    fits = len(data) * 4 / 3 <= _MOST_CARRIED
    carried = base64.urlsafe_b64encode(data).decode() if fits else ""
    values.setdefault("in_progress", "link" in g and current().game.is_in_progress)
    return render_template(template, carried=carried, **{"causes": [], **values})


def _store(files: Sequence[GameFile], wins: Mapping[str, int]) -> ResponseReturnValue:
    if "link" not in g:
        return host_new_table(lambda: importing.table_for_imported(files, wins))
    game_id = importing.import_games(author(), files, wins)
    with reading() as ledger:
        is_shown = ledger.current_id == game_id
    if len(files) > 1:
        return confirmed("record.show")
    return confirmed("scorecard.show") if is_shown else confirmed("record.game", game_id=game_id)


def _people() -> Table:
    return current().table if "link" in g else Table()


def _repeats(files: Sequence[GameFile]) -> list[bool]:
    if "link" not in g:
        return [False] * len(files)
    own = importing.ids_of_imported(author(), len(files)) if "confirm" in request.form else ()
    with reading() as ledger:
        return find_repeats(ledger, files, but=own)


def _was_warned_of(repeats: Sequence[bool]) -> bool:
    """Another phone may have imported the same games since the preview was shown."""
    wants_all = request.form.get("skip_repeats") == "no"
    return wants_all or sum(repeats) <= request.form.get("repeats", 0, type=int)
