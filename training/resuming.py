"""Puts exported weights back into a network, so that training can go on from them."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

# About the size that training from nothing leaves weights at, so that its rates suit these too.
_USUAL_WEIGHT = 0.06
_READERS_OTHER_ANSWERS = 4 + 1 + 4


@torch.no_grad()
def resume(network: nn.Module, file: Path, sample: Tensor) -> None:
    """Exporting folded each normalisation into its layer. The sample lets it be unfolded."""
    layers = [each for each in network.modules() if isinstance(each, nn.Conv2d | nn.Linear)]
    *inner, (last, last_weight, last_bias) = (
        (layer, *stored) for layer, stored in zip(layers, _stored(file), strict=True)
    )
    modules = list(network.modules())
    for layer, weight, bias in inner:
        if layer.bias is not None:
            layer.load_state_dict({"weight": weight, "bias": bias})
            continue
        scale = weight.flatten(1).square().mean(1).sqrt().clamp(min=1e-6) / _USUAL_WEIGHT
        layer.weight.copy_((weight.transpose(0, -1) / scale).transpose(0, -1))
        _unfold(modules[modules.index(layer) + 1], scale, bias)
    for new, old in ((last.weight, last_weight), (last.bias, last_bias)):
        if isinstance(last, nn.Linear):  # Any new signs come between the old and the suits.
            signs, others = old[:-_READERS_OTHER_ANSWERS], old[-_READERS_OTHER_ANSWERS:]
            new[: len(signs)], new[-len(others) :] = signs, others
        else:
            new.copy_(old[: len(new)])
    network.eval()(sample)


def _unfold(norm: nn.Module, scale: Tensor, bias: Tensor) -> None:
    def measure(_: nn.Module, given: tuple[Tensor]) -> None:
        values = given[0].transpose(0, 1).flatten(1)
        norm.running_mean.copy_(values.mean(1))
        norm.running_var.copy_(values.var(1))
        norm.weight.copy_(scale * (norm.running_var + norm.eps).sqrt())
        norm.bias.copy_(bias + scale * norm.running_mean)
        hook.remove()

    hook = norm.register_forward_pre_hook(measure)


def _stored(file: Path) -> list[tuple[Tensor, Tensor]]:
    """Each layer's weight and bias."""
    graph = onnx.load(file).graph
    values = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    layers: list[tuple[Tensor, Tensor]] = []
    for node in graph.node:
        given = [values[name] for name in node.input if name in values]
        if node.op_type in ("Conv", "Gemm"):
            layers.append((given[0], given[1]))
        elif node.op_type == "MatMul":
            layers.append((given[0].T, torch.zeros(given[0].shape[1])))
        elif node.op_type == "BatchNormalization":
            gain, bias, mean, variance = given
            scale = gain / (variance + 1e-5).sqrt()
            layers[-1] = layers[-1][0] * scale[:, None], bias - mean * scale
    return layers
