"""The training loop of all the networks."""

import time
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

# They are up to twice as quick where the processor has them, and far slower elsewhere.
_HAS_SHORT_FLOATS = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Course(NamedTuple):
    steps: int
    rate: float


def fit(network: nn.Module, next_losses: Callable[[], dict[str, Tensor]], course: Course) -> None:
    steps, rate = course
    network.train().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    started, recent = time.process_time(), []
    for step in range(1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_SHORT_FLOATS):
            losses = next_losses()
        parts = torch.stack(list(losses.values()))
        optimiser.zero_grad()
        parts.sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        recent.append(parts.detach())
        if step % 200 == 0 or step == steps:
            means = zip(losses, torch.stack(recent).mean(0), strict=True)
            summary = ", ".join(f"{name} {mean:.3f}" for name, mean in means)
            seconds = time.process_time() - started
            print(
                f"{type(network).__name__} {step}/{steps}, {seconds:.0f} s: {summary}", flush=True
            )
            recent.clear()
    network.eval()
