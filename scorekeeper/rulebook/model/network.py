"""A small BERT, which finds how near a question's meaning lies to each article."""

from collections.abc import Sequence

import numpy as np

from scorekeeper.rulebook.model.arrays import Floats, Quantised, Stored, softmax

LAYERS, HEADS = 6, 12
SHARPNESS = 20  # turns the cosine between a question and an article into a logit


class Network:
    def __init__(self, stored: Stored) -> None:
        self._vectors = Quantised(stored, "vectors")
        names = [name for name in stored if name.endswith((".weight", ".bias"))]
        self._matrices = {n: Quantised(stored, n) for n in names if f"{n}.step" in stored}
        self._weights: dict[str, Floats] = {n: stored[n] for n in names if n not in self._matrices}

    def logits(self, numbers: Sequence[int]) -> Floats:
        places = self._weights["places.weight"][: len(numbers)]
        states = self._normed("norm", self._vectors[list(numbers)] + places)
        for layer in range(LAYERS):
            states = self._layer(f"layers.{layer}", states)
        meaning = states.mean(axis=0)
        cosines: Floats = self._weights["articles.weight"] @ (meaning / np.linalg.norm(meaning))
        return SHARPNESS * cosines

    def _layer(self, name: str, states: Floats) -> Floats:
        together = self._linear(f"{name}.attend", states).reshape(len(states), 3, HEADS, -1)
        queries, keys, values = together.transpose(1, 2, 0, 3)
        attention = softmax(queries @ keys.swapaxes(1, 2) / keys.shape[-1] ** 0.5)
        heard = (attention @ values).swapaxes(0, 1).reshape(states.shape)
        states = self._normed(f"{name}.mixed", states + self._linear(f"{name}.mix", heard))
        wide = _gelu(self._linear(f"{name}.widen", states))
        return self._normed(f"{name}.narrowed", states + self._linear(f"{name}.narrow", wide))

    def _linear(self, name: str, states: Floats) -> Floats:
        return (self._matrices[f"{name}.weight"] @ states.T).T + self._weights[f"{name}.bias"]

    def _normed(self, name: str, states: Floats) -> Floats:
        centred = states - states.mean(axis=1, keepdims=True)
        scaled: Floats = centred / centred.std(axis=1, keepdims=True)
        return scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _gelu(x: Floats) -> Floats:
    gate: Floats = np.tanh(0.7978846 * (x + 0.044715 * x * x * x))
    return x * (1 + gate) / 2
