"""The surface at a hit point: its normals, and whether it is sticker or plastic."""

import math
from typing import Any

import numpy as np

from cubewright.film.tracer.rays import BATCH_SIZE, Rays, load_vector, store_vector
from cubewright.film.tracer.scene import Solid
from cubewright.film.tracer.solids import (
    BEVEL_RADIUS,
    FLAT_HALF_WIDTH,
    get_cubie_centre,
    get_inner_box_offset,
)
from cubewright.film.tracer.vectors import (
    HALF,
    ONE,
    TINY,
    TWO,
    ZERO,
    Vector,
    add_scaled,
    dot,
    f32,
    fast_function,
    fast_inline,
    mix_vectors,
    normalize,
    rotate_x,
    saturate,
    scale_vector,
    smoothstep,
)

PLASTIC_COLOUR = (f32(0.007), f32(0.007), f32(0.008))
_STICKER_HALF_WIDTH = f32(0.415)
_STICKER_CORNER_RADIUS = f32(0.115)
_RIM_WIDTH = f32(0.035)  # of a sticker's rolled edge
_RIM_SLOPE = f32(0.55)
_DOME_SLOPE = f32(0.2)  # just enough to slide a highlight across each sticker
_SURFACE_BIAS = f32(0.002)


@fast_inline
def _get_dominant_axis(outward: Vector) -> Vector:
    """Return the normal of the cubie's side that is nearest to `outward`."""
    x, y, z = abs(outward[0]), abs(outward[1]), abs(outward[2])
    is_x = (x >= y) & (x >= z)
    is_y = (y > x) & (y >= z)
    is_z = (z > x) & (z > y)
    return (
        math.copysign(ONE, outward[0]) if is_x else ZERO,
        math.copysign(ONE, outward[1]) if is_y else ZERO,
        math.copysign(ONE, outward[2]) if is_z else ZERO,
    )


@fast_inline
def _get_sticker_distance(across: Vector) -> tuple[float, Vector]:
    """Return the signed distance to the sticker's outline, and its gradient."""
    straight = _STICKER_HALF_WIDTH - _STICKER_CORNER_RADIUS
    out = (
        math.copysign(max(abs(across[0]) - straight, ZERO), across[0]),
        math.copysign(max(abs(across[1]) - straight, ZERO), across[1]),
        math.copysign(max(abs(across[2]) - straight, ZERO), across[2]),
    )
    length = math.sqrt(dot(out, out) + TINY * TINY)
    return length - _STICKER_CORNER_RADIUS, scale_vector(out, ONE / length)


@fast_inline
def _get_sticker_index(centre: Vector, side: Vector, half_size: float) -> float:
    """Return the index in `Solid.sticker_colours`. The last is for inner sides."""
    size = TWO * half_size
    x, y, z = (
        centre[0] + half_size - HALF,
        centre[1] + half_size - HALF,
        centre[2] + half_size - HALF,
    )
    on_x, on_y, on_z = abs(side[0]), abs(side[1]), abs(side[2])
    face = TWO * on_y + f32(4) * on_z + max(side[0] + side[1] + side[2], ZERO)
    index = (face * size + (y if on_x else x)) * size + (y if on_z else z)
    inner = f32(6) * size * size
    return index if dot(centre, side) > half_size - ONE else inner


@fast_inline
def _compute_surface(rays: Rays, half_size: float) -> None:
    for ray in range(BATCH_SIZE):
        cos, sin = rays.cos[ray], rays.sin[ray]
        direction = load_vector(rays.direction, ray)
        point = add_scaled(load_vector(rays.origin, ray), direction, rays.distance[ray])
        local_direction = rotate_x(direction, cos, sin)
        inside = add_scaled(rotate_x(point, cos, sin), local_direction, _SURFACE_BIAS)
        centre = get_cubie_centre(inside, -half_size, half_size, half_size)
        offset = add_scaled(rotate_x(point, cos, sin), centre, -ONE)
        normal = normalize(get_inner_box_offset(offset))
        side = _get_dominant_axis(offset)
        across = add_scaled(offset, side, -dot(offset, side))
        outside, out = _get_sticker_distance(across)

        # The outline is filtered over the ray's footprint, which a slant stretches.
        slant = dot(out, local_direction) / max(-dot(local_direction, side), f32(0.15))
        footprint = rays.ray_width[ray] * math.sqrt(ONE + slant * slant)
        sticker = smoothstep(HALF - outside / footprint)
        rim = (
            saturate(ONE + outside / (_RIM_WIDTH + footprint))
            * _RIM_WIDTH
            / (_RIM_WIDTH + footprint)
        )
        domed = add_scaled(scale_vector(across, _DOME_SLOPE), out, _RIM_SLOPE * rim)
        widest = max(abs(across[0]), max(abs(across[1]), abs(across[2])))
        bevel = saturate(ONE + (widest - FLAT_HALF_WIDTH) / footprint)

        store_vector(rays.point, ray, point)
        store_vector(rays.normal, ray, rotate_x(normal, cos, -sin))
        store_vector(
            rays.shading_normal,
            ray,
            rotate_x(normalize(add_scaled(normal, domed, sticker)), cos, -sin),
        )
        rays.sticker[ray] = sticker
        rays.bevel[ray] = bevel
        rays.curvature[ray] = max(bevel, rim) * footprint / BEVEL_RADIUS
        rays.packed_colour[ray] = np.int32(_get_sticker_index(centre, side, half_size))


@fast_inline
def unpack_linear_colour(packed: Any) -> Vector:
    """Convert 0xBBGGRR to linear light. Squaring approximates sRGB, and is cheap to invert."""
    red, green = f32(np.int32(packed & 255)), f32(np.int32(packed >> 8 & 255))
    blue = f32(np.int32(packed >> 16 & 255))
    return scale_vector((red * red, green * green, blue * blue), f32(1 / 255**2))


@fast_function
def find_surface(rays: Rays, solid: Solid) -> None:
    """Set each hit's point, normals and colour. They are undefined for a miss."""
    _compute_surface(rays, solid.half_size)
    sticker_colours = solid.sticker_colours
    last = np.uint32(len(sticker_colours) - 1)
    for ray in range(BATCH_SIZE):
        rays.packed_colour[ray] = sticker_colours[min(np.uint32(rays.packed_colour[ray]), last)]
    for ray in range(BATCH_SIZE):
        store_vector(
            rays.colour,
            ray,
            mix_vectors(
                PLASTIC_COLOUR, unpack_linear_colour(rays.packed_colour[ray]), rays.sticker[ray]
            ),
        )
