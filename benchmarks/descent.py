"""Gradient descent, for the networks of both rule sets' computers."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

WARM_UP = 100
"""The steps in which the rate rises from nothing."""


class AdamW:
    """Changes *weights* in place. Each has its own rate, which falls to nothing over so many *steps*."""

    def __init__(self, weights: Sequence[NDArray[Any]], rates: Sequence[float], decay: float, steps: int) -> None:
        self._weights, self._rates, self._decay, self._steps = weights, rates, decay, steps
        self._means, self._squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
        self._taken = 0

    def step(self, slopes: Iterable[NDArray[Any]]) -> None:
        self._taken += 1
        pace = min(self._taken / WARM_UP, 1) * (1 - self._taken / (self._steps + 1))
        layers = zip(self._weights, self._rates, slopes, self._means, self._squares, strict=True)
        for weights, rate, slope, mean, square in layers:
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights -= pace * rate * (mean / (np.sqrt(square / (1 - 0.99**self._taken)) + 1e-8) + self._decay * weights)
