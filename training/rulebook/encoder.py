"""The network of scorekeeper/rulebook/model/ in PyTorch, starting from a public encoder."""

import re
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from scorekeeper.rulebook.model.arrays import Stored
from scorekeeper.rulebook.model.network import HEADS, LAYERS, SHARPNESS
from scorekeeper.rulebook.model.tokenizer import MOST_PIECES
from training.rulebook.rounding import rounded

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
WIDTH = 384
_DROPOUT = 0.1
_USABLE = re.compile(r"(##)?[a-z]+|(##)?\d{1,3}|[1-9]\d00|10000|\[(CLS|SEP|UNK)\]")
_VECTOR_LEVELS = 7
_WEIGHT_LEVELS = 31
_PARTS = {
    "mix": "attention.output.dense", "mixed": "attention.output.LayerNorm",
    "widen": "intermediate.dense", "narrow": "output.dense", "narrowed": "output.LayerNorm",
}  # fmt: skip


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.mixed, self.narrowed = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)
        self.drop = nn.Dropout(_DROPOUT)

    def forward(self, states: Tensor) -> Tensor:
        together = self.attend(states).unflatten(2, (3, HEADS, -1))
        queries, keys, values = together.permute(2, 0, 3, 1, 4)
        # Written out, because PyTorch's own attention is several times slower on short questions.
        attention = (queries @ keys.mT / keys.shape[-1] ** 0.5).softmax(-1)
        heard = (attention @ values).transpose(1, 2).flatten(2)
        states = self.mixed(states + self.drop(self.mix(heard)))
        wide = functional.gelu(self.widen(states), approximate="tanh")
        return self.narrowed(states + self.drop(self.narrow(wide)))


class Encoder(nn.Module):
    """A batch's questions are all of one length, so nothing is padded or masked."""

    def __init__(self, article_count: int) -> None:
        super().__init__()
        self.places = nn.Embedding(MOST_PIECES, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.layers = nn.Sequential(*(Layer() for _ in range(LAYERS)))
        self.articles = nn.Linear(WIDTH, article_count, bias=False)

        source = load_file(_download("model.safetensors"))
        pieces = _download("vocab.txt").read_text("utf-8").split("\n")
        kept = [number for number, piece in enumerate(pieces) if _USABLE.fullmatch(piece)]
        self.pieces = [pieces[number] for number in kept]
        # These are not trained, so that words which no question has stay near those that one does.
        vectors = source["embeddings.word_embeddings.weight"][kept]
        self.vectors, self.steps = rounded(vectors, _VECTOR_LEVELS)
        self.load_state_dict(self.state_dict() | _renamed(source))

    def resume(self, stored: Stored) -> None:
        """Takes over a trained network, but for its articles, and fixes its lower layers."""
        trained = {
            name: torch.tensor(stored[name] * stored.get(f"{name}.step", 1))
            for name in self.state_dict().keys() - {"articles.weight"}
        }
        self.load_state_dict(self.state_dict() | trained)
        for part in (self.places, self.norm, self.layers[: LAYERS // 2]):
            part.requires_grad_(False)

    def meanings(self, numbers: Tensor) -> Tensor:
        places = self.places.weight[: numbers.shape[1]]
        states = self.norm(self.vectors[numbers] * self.steps[numbers] + places)
        return functional.normalize(self.layers(states).mean(1))

    def forward(self, numbers: Tensor) -> Tensor:
        return SHARPNESS * self.meanings(numbers) @ functional.normalize(self.articles.weight).T

    def arrays(self) -> dict[str, np.ndarray]:
        """As the package stores them."""
        stored = {"vectors": self.vectors, "vectors.step": self.steps}
        for name, weights in self.state_dict().items():
            if name.startswith("layers") and weights.dim() == 2:
                stored[name], stored[f"{name}.step"] = rounded(weights, _WEIGHT_LEVELS)
            else:
                stored[name] = weights
        stored["articles.weight"] = functional.normalize(stored["articles.weight"])
        return {name: tensor.numpy() for name, tensor in stored.items()}


def _download(name: str) -> Path:
    return Path(hf_hub_download(SOURCE, name, revision=REVISION))


def _renamed(source: dict[str, Tensor]) -> dict[str, Tensor]:
    places = source["embeddings.position_embeddings.weight"][:MOST_PIECES]
    ours = {"places.weight": places + source["embeddings.token_type_embeddings.weight"][0]}
    for kind in ("weight", "bias"):
        ours[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for layer in range(LAYERS):
            theirs = f"encoder.layer.{layer}"
            three = (f"{theirs}.attention.self.{each}.{kind}" for each in ("query", "key", "value"))
            ours[f"layers.{layer}.attend.{kind}"] = torch.cat([source[name] for name in three])
            for part, their_part in _PARTS.items():
                ours[f"layers.{layer}.{part}.{kind}"] = source[f"{theirs}.{their_part}.{kind}"]
    return ours
