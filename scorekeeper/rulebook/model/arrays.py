"""How the model's file keeps things, and the sums that its parts share."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Stored: TypeAlias = Mapping[str, NDArray[Any]]


class Quantised:
    """A matrix of small whole numbers, with a step for each row to multiply them by."""

    def __init__(self, stored: Stored, name: str) -> None:
        self._numbers, self._steps = stored[name], stored[f"{name}.step"]

    def __getitem__(self, rows: list[int]) -> Floats:
        values: Floats = self._numbers[rows] * self._steps[rows]
        return values

    def __matmul__(self, columns: Floats) -> Floats:
        """Widened only for the moment, which keeps the model at a quarter of the memory."""
        product: Floats = (self._numbers.astype(np.float32) @ columns) * self._steps
        return product


def packed(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def lines_of(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares
