"""A list for more values than fit in memory, as when a whole table is read."""

import pickle
import weakref
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import SEEK_END
from itertools import groupby
from tempfile import SpooledTemporaryFile
from typing import IO, Generic, TypeVar

from scorekeeper.storage.errors import explained

T = TypeVar("T")
_IN_MEMORY = 2_000_000


class SpooledList(Generic[T]):
    """Each value is taken as a new copy. Only a large list uses the disk."""

    def __init__(self, values: Iterable[T] = ()) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)
        self._starts = array("Q")
        self.bytes_taken = 0
        self.extend(values)

    def append(self, value: T) -> None:
        self._starts.append(self._file.seek(0, SEEK_END))
        with explained("Cannot write a temporary file"):
            self._file.write(pickle.dumps(value))
            self._file.flush()

    def extend(self, values: Iterable[T]) -> None:
        for value in values:
            self.append(value)

    def batches(self) -> Iterator[list[T]]:
        """Of about as many bytes as the list keeps in memory."""
        for _, places in groupby(range(len(self)), lambda place: self._starts[place] // _IN_MEMORY):
            yield [self[place] for place in places]

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, place: int) -> T:
        start = self._file.seek(self._starts[place])
        value: T = pickle.load(self._file)
        self.bytes_taken += self._file.tell() - start
        return value

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # Closing tries again to write what a full disk has refused.
        file.close()
