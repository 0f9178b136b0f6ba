"""Arithmetic on single-precision scalars and vectors, with the names of shading languages."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import numpy as np

from cubewright.runtime import jit

type Vector = tuple[float, float, float]

fast_kernel = partial(jit.jit_kernel, fastmath=True)
fast_function = partial(jit.jit_function, fastmath=True)
fast_inline = partial(jit.jit_inline, fastmath=True)

# A bare literal is a double, and one double halves the SIMD width of the whole loop.
f32 = cast(Callable[[Any], float], np.float32)
ZERO, HALF, ONE, TWO, TINY = map(f32, (0, 0.5, 1, 2, 1e-6))


@fast_inline
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@fast_inline
def saturate(value: float) -> float:
    return min(max(value, ZERO), ONE)


@fast_inline
def smoothstep(value: float) -> float:
    """Hermite interpolation from 0 to 1."""
    value = saturate(value)
    return value * value * (f32(3) - TWO * value)


@fast_inline
def mix(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction


@fast_inline
def step(edge: float, value: float) -> float:
    """1 above `edge`, else 0. Blending by it avoids masked stores, which are slow on AMD."""
    return saturate((value - edge) * f32(1e20))


@fast_inline
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@fast_inline
def scale_vector(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@fast_inline
def add_scaled(start: Vector, direction: Vector, distance: float) -> Vector:
    return (
        start[0] + direction[0] * distance,
        start[1] + direction[1] * distance,
        start[2] + direction[2] * distance,
    )


@fast_inline
def mix_vectors(start: Vector, end: Vector, fraction: float) -> Vector:
    return add_scaled(scale_vector(start, ONE - fraction), end, fraction)


@fast_inline
def normalize(a: Vector) -> Vector:
    return scale_vector(a, ONE / math.sqrt(dot(a, a) + f32(1e-12)))


@fast_inline
def reflect(direction: Vector, normal: Vector) -> Vector:
    return add_scaled(direction, normal, -TWO * dot(direction, normal))


@fast_inline
def rotate_x(a: Vector, cos: float, sin: float) -> Vector:
    """Rotate about the first axis, anticlockwise seen from its positive end."""
    return a[0], a[1] * cos - a[2] * sin, a[1] * sin + a[2] * cos


@fast_inline
def get_reciprocal(a: Vector) -> Vector:
    """Return componentwise reciprocals, which are finite even for a zero component."""
    return (
        ONE / (a[0] + math.copysign(TINY, a[0])),
        ONE / (a[1] + math.copysign(TINY, a[1])),
        ONE / (a[2] + math.copysign(TINY, a[2])),
    )


@fast_inline
def average_colours(first: Any, second: Any) -> Any:
    """Average two packed colours, channel by channel."""
    half_difference = np.int32(np.uint32(first ^ second) >> 1) & 0x7F7F7F7F
    return np.int32((first | second) - half_difference)
