"""Apply an optimizer to torch modules."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import torch
from thinc.api import Optimizer
from torch import nn


def _warm_up_then_decay(peak: float, warmup: float, steps: int) -> Iterator[float]:
    rise = max(1.0, warmup * steps)
    for step in count(1):
        yield peak * max(0.0, min(step / rise, (steps + 2 - step) / max(1.0, steps + 1 - rise)))


class FusedAdamW(Optimizer):
    """Torch's fused AdamW for torch modules, several times as fast as thinc's loop over arrays.

    Thinc layers in the same pipeline get thinc's Adam, at the trunk's rate.
    """

    def __init__(
        self,
        *,
        learn_rate: float,
        head_learn_rate: float,
        steps: int | None,
        warmup: float,
        weight_decay: float,
        head_l1: float,
        grad_clip: float,
    ) -> None:
        rate: Any = _warm_up_then_decay(learn_rate, warmup, steps) if steps else learn_rate
        super().__init__(rate, L2=weight_decay, grad_clip=grad_clip, use_averages=False)
        self._head_factor = head_learn_rate / learn_rate
        self._head_l1 = head_l1
        self._by_module: dict[nn.Module, torch.optim.AdamW] = {}

    def step(self, module: nn.Module, *, is_head: bool) -> None:
        parameters = [p for p in module.parameters() if p.requires_grad]
        if module not in self._by_module:
            groups = [
                {"params": [p for p in parameters if p.ndim > 1], "weight_decay": self.L2},
                {"params": [p for p in parameters if p.ndim == 1], "weight_decay": 0.0},
            ]
            self._by_module[module] = torch.optim.AdamW(groups, fused=True)
        optimizer = self._by_module[module]
        for group in optimizer.param_groups:
            group["lr"] = self.learn_rate * (self._head_factor if is_head else 1.0)
        if is_head and self._head_l1:
            for parameter in parameters:
                if parameter.ndim > 1 and parameter.grad is not None:
                    parameter.grad.add_(parameter.detach().sign(), alpha=self._head_l1)
        if self.grad_clip:
            nn.utils.clip_grad_norm_(parameters, self.grad_clip, foreach=True)
        optimizer.step()


def apply_gradients(module: nn.Module, optimizer: Optimizer, *, is_head: bool) -> None:
    """Gradients are cleared, not zeroed, so momentum does not move a head that saw no example."""
    learning = [(name, p, p.grad) for name, p in module.named_parameters() if p.grad is not None]
    if learning and isinstance(optimizer, FusedAdamW):
        optimizer.step(module, is_head=is_head)
    else:
        for name, parameter, gradient in learning:
            arrays: tuple[Any, Any] = parameter.detach().cpu().numpy(), gradient.cpu().numpy()
            parameter.data.copy_(torch.from_numpy(optimizer((id(module), name), *arrays)[0]))
    module.zero_grad(set_to_none=True)
