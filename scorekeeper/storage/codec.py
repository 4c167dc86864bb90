"""Ties a pydantic shape to the plain value that it reads and writes."""

from collections.abc import Callable, Iterator, Mapping
from inspect import signature
from itertools import count
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError, WrapSerializer

from scorekeeper.rummy.problems import RefusedError
from scorekeeper.storage.errors import DamagedDatabaseError

K = TypeVar("K")
T = TypeVar("T")
# These stop at the first bad item. A list of every error would be a thousand times the file's size.
Many = Annotated[tuple[T, ...], Field(fail_fast=True)]
Distinct = Annotated[frozenset[T], Field(fail_fast=True)]
Keyed = Annotated[dict[K, T], Field(fail_fast=True)]


class DamagedError(RefusedError):
    def __init__(self, cause: str, *place: object) -> None:
        at = " › ".join(str(step + 1 if isinstance(step, int) else step)[:40] for step in place)
        stop = "" if cause.endswith((".", "?")) else "."
        super().__init__(f"The file is damaged{at and ' at '}{at}: {cause}{stop}")


class Codec(Generic[T]):
    def __init__(self, shape: Any) -> None:
        self._adapter: TypeAdapter[T] = TypeAdapter(shape)

    def write(self, value: T, *, in_ascii: bool = False) -> str:
        return self._adapter.dump_json(value, by_alias=True, ensure_ascii=in_ascii).decode()

    def read(self, text: str) -> T:
        """For JSON from the database."""
        try:
            return self._adapter.validate_json(text)
        except ValidationError as error:
            if error.errors()[0]["type"] in ("json_invalid", "json_type"):
                raise DamagedDatabaseError("A stored value is not JSON.") from None
            raise

    def check(self, parsed: object, *place: object) -> T:
        """For JSON from a file, which may hold anything."""
        try:
            return self._adapter.validate_python(parsed)
        except ValidationError as errors:
            error = errors.errors()[0]
            cause = error["msg"].removeprefix("Value error, ")
            raise DamagedError(cause, *place, *error["loc"]) from None

    def check_each(self, document: Mapping[str, Any], key: str) -> Iterator[T]:
        """The items of one of a file's long lists, as they are taken."""
        if not isinstance(items := document.get(key), list | Iterator):
            raise DamagedError("expected a list", key)
        # A loop would hold on to each parsed item, which may take many megabytes.
        return map(lambda place, item: self.check(item, key, place), count(), items)


def shape_of(value: Callable[..., Any], *, unstored: tuple[str, ...] = ()) -> Callable[[Any], Any]:
    """Decorates a TypedDict that has a key for each field of the value.

    A field at its default is not written, so a released default may never change.
    """
    fields = signature(value).parameters
    required = [name for name, field in fields.items() if field.default is field.empty]
    blank = value(**dict.fromkeys(required))

    def tie(keys: Any) -> Any:
        if unmatched := set(fields) ^ {*keys.__annotations__, *unstored}:
            raise TypeError(f"{keys.__name__} and its value differ in {sorted(unmatched)}")
        keys.__required_keys__ = frozenset(required)
        defaults = {n: ... if n in required else getattr(blank, n) for n in keys.__annotations__}

        def write(it: object, inner: Callable[[object], object]) -> object:
            return inner({n: v for n, d in defaults.items() if (v := getattr(it, n)) != d})

        return Annotated[keys, AfterValidator(lambda read: value(**read)), WrapSerializer(write)]

    return tie
