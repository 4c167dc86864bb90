"""Small checks of untrusted JSON. A shape returns the value to keep, or says what is wrong."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.words import quoted
from scorekeeper.services.errors import RefusedError

Shape = Callable[[Any], Any]


class DamagedError(RefusedError):
    def __init__(self, cause: str, path: tuple[str, ...] = ()) -> None:
        place = f" at {' › '.join(path)}" if path else ""
        super().__init__(f"The file is damaged{place}: {cause.rstrip('.')}.")
        self.cause, self.path = cause, path


def require(condition: object, cause: str) -> None:
    if not condition:
        raise DamagedError(cause)


def _placed(error: DamagedError | UnreadableError, place: object) -> DamagedError:
    if isinstance(error, DamagedError):
        return DamagedError(error.cause, (str(place), *error.path))
    return DamagedError(str(error), (str(place),))


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except (DamagedError, UnreadableError) as error:
        raise _placed(error, place) from None


def _part(place: object, shape: Shape, value: Any) -> Any:
    """As `within`, which is too slow for every value of a large file."""
    try:
        return shape(value)
    except (DamagedError, UnreadableError) as error:
        raise _placed(error, place) from None


def flag(value: Any) -> Any:
    require(isinstance(value, bool), "expected true or false")
    return value


def number(least: int, most: int) -> Shape:
    def check(value: Any) -> Any:
        if type(value) is not int or not least <= value <= most:
            raise DamagedError(f"expected a whole number from {least:,} to {most:,}")
        return value

    return check


def text(longest: int, then: Callable[[str], object] = str) -> Shape:
    def check(value: Any) -> Any:
        if not isinstance(value, str) or len(value) > longest:
            raise DamagedError(f"expected text of at most {longest:,} characters")
        storable = "\0" not in value and value.encode(errors="ignore").decode() == value
        require(storable, "the text has a character that cannot be stored")
        return then(value)

    return check


def one_of(choices: Collection[str]) -> Shape:
    def known(value: str) -> str:
        if value not in choices:
            raise DamagedError(f"{quoted(value)} is not known to this release")
        return value

    return text(100, known)


def moment(value: Any) -> datetime:
    try:
        when = datetime.fromisoformat(text(40)(value))
    except ValueError:
        raise DamagedError("expected a date, like 2026-01-31T20:00:00Z") from None
    require(1900 <= when.year <= 9000, "the year is out of range")
    return in_utc(when)


def in_utc(when: datetime) -> datetime:
    """SQLite forgets that its times are in UTC."""
    return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)


def either(blanks: list[object], shape: Shape) -> Shape:
    return lambda value: value if value in blanks else shape(value)


def several(shape: Shape, most: int) -> Shape:
    def check(value: Any) -> Any:
        if not isinstance(value, list) or len(value) > most:
            raise DamagedError(f"expected a list of at most {most:,}")
        return [_part(place, shape, item) for place, item in enumerate(value, 1)]

    return check


def in_order(*shapes: Shape) -> Shape:
    def check(value: Any) -> Any:
        if not isinstance(value, list) or len(value) != len(shapes):
            raise DamagedError(f"expected a list of {len(shapes)}")
        return [shape(item) for shape, item in zip(shapes, value, strict=True)]

    return check


def keyed(key: Shape, shape: Shape) -> Shape:
    def check(value: Any) -> Any:
        require(isinstance(value, dict), "expected an object")
        return {key(name): _part(name[:40], shape, item) for name, item in value.items()}

    return check


def record(fields: Mapping[str, Shape], *, partial: bool = False) -> Shape:
    """Other keys are dropped, so that a later release may add some."""

    def check(value: Any) -> Any:
        require(isinstance(value, dict), "expected an object")
        if not partial and (missing := fields.keys() - value.keys()):
            raise DamagedError(f"“{min(missing)}” is missing")
        return {name: _part(name, fields[name], value[name]) for name in value if name in fields}

    return check
