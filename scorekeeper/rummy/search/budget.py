"""The work limit. It counts steps, not seconds, so every machine gives the same answer."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

WORK_LIMIT = 500_000


class OutOfWorkError(Exception):
    """The search reached its work limit."""


class Budget:
    def __init__(self, steps: int = WORK_LIMIT) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfWorkError

    @contextmanager
    def at_most(self, steps: int) -> Iterator[None]:
        """Runs work that is nice to have, and abandons it quietly after this many steps."""
        held_back = max(self.left - steps, 0)
        self.left -= held_back
        try:
            with suppress(OutOfWorkError):
                yield
        finally:
            self.left += held_back
