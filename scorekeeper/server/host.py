"""What a computer gives the application."""

from flask import Flask
from flask_compress import Compress

from scorekeeper import photo
from scorekeeper.photo.seen import SeenPhoto
from scorekeeper.server import limits
from scorekeeper.server.local_name import local_name
from scorekeeper.server.workbooks import open_in_child
from scorekeeper.web.http.host import Host


def computer() -> Host:
    return Host(
        journal_mode="WAL",
        open_workbook=open_in_child,
        read_photo=_read_photo if photo.is_installed() else None,
        install=_install,
        count_new_table=limits.count_new_table,
        local_name=local_name,
    )


def _read_photo(file: bytes) -> tuple[SeenPhoto, bytes]:
    """The libraries are large, so they load with the first photo."""
    from scorekeeper.photo import decoding, native

    picture = decoding.open_photo(file, decoding.IN_AN_UPLOAD)
    return native.read(picture), decoding.small_jpeg(picture)


def _install(app: Flask) -> None:
    # Not JSON, since compressing would change the API's ETag.
    app.config["COMPRESS_MIMETYPES"] = ["text/html", "text/css", "text/javascript", "image/svg+xml"]
    app.config["COMPRESS_EVALUATE_CONDITIONAL_REQUEST"] = False  # It adds a second Date header.
    Compress(app)
    limits.install(app)
