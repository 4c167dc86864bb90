"""The three networks. All take pictures as bytes: batch, height, width, colour."""

import math
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from scorekeeper.photo.networks import CROP_HEIGHT, CROP_WIDTH
from scorekeeper.photo.signs import SIGNS


def _layer(before: int, after: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(before, after, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """For each cell: whether an index is centred there, its offset, its growth and its turn."""

    answers, light_blocks = 6, 5

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2))
        self.coarse = nn.Sequential(_layer(32, 48, 2), _layer(48, 48))
        self.wide = nn.Sequential(_layer(48, 48, dilation=2), _layer(48, 48))
        self.spread = nn.Sequential(nn.Conv2d(48, 32, 1), nn.Upsample(scale_factor=2))
        last = nn.Conv2d(16, self.answers, 1)
        nn.init.constant_(last.bias[:1], -math.log(200))  # Indices are rare.
        self.head = nn.Sequential(_layer(32, 16), last)

    def forward(self, pictures: Tensor) -> Tensor:
        pixels = pictures.permute(0, 3, 1, 2).float()
        # Dividing by the light nearby makes a shadowed card look like a lit one.
        light = functional.avg_pool2d(pixels, 8).mean(1, keepdim=True)
        light = functional.avg_pool2d(
            light, self.light_blocks, 1, self.light_blocks // 2, count_include_pad=False
        )
        light = functional.interpolate(light + 12, scale_factor=8, mode="bilinear")
        fine = self.fine(pixels / light - 1)
        coarse = self.coarse(fine)
        answer = self.head(fine + self.spread(coarse + self.wide(coarse))).float()
        return answer if self.training else torch.cat([answer[:, :1].sigmoid(), answer[:, 1:]], 1)


class Faces(Finder):
    """For each cell: whether a face-up card shows there. Its paper is lighter than much around."""

    answers, light_blocks = 1, 11


class Reader(nn.Module):
    """For an upright crop: its rank, its suit, whether it is a right corner, and a better pose."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 32, 2), _layer(32, 32), _layer(32, 48, 2), _layer(48, 48),
            _layer(48, 96, 2), _layer(96, 96), nn.Flatten(),
            nn.Linear(96 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 160, bias=False),
            nn.BatchNorm1d(160), nn.ReLU(), nn.Linear(160, len(SIGNS) + 4 + 1 + 4),
        )  # fmt: skip

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        pixels = crops.permute(0, 3, 1, 2).float()
        middle = pixels[:, :, 8:-8, 10:-10]
        # Each colour loses its own mean, and with it the colour of the lamp.
        mean = middle.mean((2, 3), keepdim=True)
        contrast = (middle - mean).square().mean((1, 2, 3), keepdim=True).sqrt()
        answer = self.layers(((pixels - mean) / (contrast + 4)).clamp(-4, 4)).float()
        rank, suit, on_right, move = answer.split([len(SIGNS), 4, 1, 4], 1)
        if self.training:
            return rank, suit, on_right[:, 0], move / 10
        return rank.softmax(1), suit.softmax(1), on_right[:, 0].sigmoid(), move / 10


def export(network: Finder | Reader, file: Path) -> None:
    finder = isinstance(network, Finder)
    example = torch.zeros((1, 64, 64, 3) if finder else (2, CROP_HEIGHT, CROP_WIDTH, 3))
    open_sides = {1: "height", 2: "width"} if finder else {0: "count"}
    # The newer exporter writes the paths of the source files into the model.
    torch.onnx.export(
        network.eval(), (example.byte(),), file, dynamo=False, opset_version=17,
        input_names=["pixels"], dynamic_axes={"pixels": open_sides},
    )  # fmt: skip
