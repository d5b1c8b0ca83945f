"""Short names for the kinds of array that the library passes about."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike as ArrayLike
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
Labels: TypeAlias = NDArray[Any]
Fold: TypeAlias = tuple[Indices, Indices]
Seed: TypeAlias = int | np.random.Generator | None
