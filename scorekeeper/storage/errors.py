"""Why a database cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Error as SQLiteError

from sqlalchemy.exc import DBAPIError


class UnusableDatabaseError(Exception):
    """The message says why, in words for whoever runs the server."""


class FormatError(UnusableDatabaseError):
    """The database is not, or may no longer be, in the format that this release writes."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, SQLiteError, OSError) as error:
        raise UnusableDatabaseError(f"{failure}: {getattr(error, 'orig', error)}") from error
