"""What a sequence of moves does to a puzzle, whatever its state."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from cubewright.puzzle.geometry import Indices
from cubewright.puzzle.permutations import iter_cycles


class Transformation:
    """An immutable permutation of facelets, with `new = old[permutation]`.

    `a @ b` is a followed by b, and `a ** n` is a repeated n times.
    """

    __slots__ = ("permutation",)

    def __init__(self, permutation: ArrayLike) -> None:
        self.permutation: Indices = np.array(permutation, np.intp)
        self.permutation.flags.writeable = False

    def inverse(self) -> Self:
        return type(self)(self.permutation.argsort())

    def order(self) -> int:
        """Return the number of repeats that bring every facelet back."""
        return math.lcm(*map(len, iter_cycles(self.permutation.tolist())))

    def __matmul__(self, other: Transformation) -> Self:
        return type(self)(self.permutation[other.permutation])

    def __pow__(self, exponent: int) -> Self:
        base = self.permutation if exponent >= 0 else self.permutation.argsort()
        power = np.arange(len(base))
        for bit in f"{abs(exponent):b}":
            power = power[power][base] if bit == "1" else power[power]
        return type(self)(power)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.permutation, dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Transformation) and np.array_equal(self, other)

    def __hash__(self) -> int:
        return hash(self.permutation.tobytes())

    def __repr__(self) -> str:
        return f"Transformation({self.permutation.tolist()})"
