"""Made-up problems, where the truth is known and fresh data is free."""

from dataclasses import dataclass

import numpy as np

from genlib._checks.arrays import as_vector
from genlib._checks.settings import as_amount, as_count, as_rng
from genlib._types import ArrayLike, Floats, Indices, Seed

__all__ = ["Moons", "Sine"]


@dataclass(frozen=True)
class Sine:
    r"""Noisy measurements of one period of a sine wave (Bishop 2006, section 1.1).

    .. math:: y = \sin(2 \pi x) + \varepsilon, \qquad
              x \sim U(0, 1), \quad \varepsilon \sim \mathcal N(0, \text{noise}^2)

    >>> X, y = Sine(noise=0.3).sample(10, rng=0)
    >>> X.shape, y.shape
    ((10, 1), (10,))
    >>> Sine().truth([0.25, 0.75])
    array([ 1., -1.])
    """

    noise: float = 0.3

    def __post_init__(self) -> None:
        as_amount(self.noise, "noise")

    @property
    def noise_variance(self) -> float:
        """The squared error that even the true curve makes, on average."""
        return float(self.noise) ** 2

    def truth(self, X: ArrayLike) -> Floats:
        """The noise-free target at each input."""
        return np.sin(2 * np.pi * as_vector(X, "X"))

    def sample(self, n: int, *, rng: Seed = None) -> tuple[Floats, Floats]:
        """Draw ``n`` independent examples, as ``X`` of shape (n, 1) and ``y``."""
        rng = as_rng(rng)
        X = rng.uniform(size=(as_count(n, "n"), 1))
        return X, self.truth(X) + self.noise * rng.standard_normal(n)

    def grid(self, n: int = 200) -> Floats:
        """The midpoints of ``n`` equal steps: a mean over them is close to the mean over x."""
        return (np.arange(as_count(n, "n"), dtype=float)[:, None] + 0.5) / n


@dataclass(frozen=True)
class Moons:
    r"""Two interlocking half circles in the plane, of equally likely classes 0 and 1.

    .. math:: x = \begin{cases} (\cos t, \sin t) + \varepsilon & y = 0 \\
              (1 - \cos t, \tfrac12 - \sin t) + \varepsilon & y = 1 \end{cases}
              \qquad t \sim U(0, \pi), \quad \varepsilon \sim \mathcal N(0, \text{noise}^2 I)

    >>> X, y = Moons(noise=0.25).sample(100, rng=0)
    >>> X.shape, np.unique(y)
    ((100, 2), array([0, 1]))
    """

    noise: float = 0.25

    def __post_init__(self) -> None:
        as_amount(self.noise, "noise")

    def sample(self, n: int, *, rng: Seed = None) -> tuple[Floats, Indices]:
        """Draw ``n`` independent examples, as ``X`` of shape (n, 2) and ``y``."""
        rng = as_rng(rng)
        y = rng.integers(2, size=as_count(n, "n"))
        t = rng.uniform(0, np.pi, size=n)
        arc = np.column_stack([np.cos(t), np.sin(t)])
        X = np.where(y[:, None] == 0, arc, np.array([1, 0.5]) - arc)
        return X + self.noise * rng.standard_normal((n, 2)), y
