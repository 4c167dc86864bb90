"""What a phone gives the application."""

from flask import Flask, abort, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import ServiceUnavailable

from scorekeeper.phone.parts import MissingPartError
from scorekeeper.phone.photos import read_in_worker
from scorekeeper.phone.workbooks import open_in_worker
from scorekeeper.web.http.host import Host

REFUSAL = "scorekeeper.refusal"  # In the WSGI environment of a request that could not be stored.


def phone() -> Host:
    return Host(
        is_phone=True,
        journal_mode="MEMORY",
        open_workbook=open_in_worker,
        read_photo=read_in_worker,
        install=_install,
    )


def _install(app: Flask) -> None:
    app.register_error_handler(MissingPartError, _missing_part)
    app.before_request(_refuse_if_unstored)


def _missing_part(error: MissingPartError) -> ResponseReturnValue:
    return current_app.handle_http_exception(ServiceUnavailable(str(error)))


def _refuse_if_unstored() -> None:
    if refusal := request.environ.get(REFUSAL):
        abort(503, refusal)
