"""Ray intersection. A cube is at most three rigid slabs, each a grid of rounded cubies.

A ray is transformed into each slab's frame and clipped to its box, and from there takes a fixed
number of steps to the true surface. So the work does not depend on the cube's size.
"""

import math

import numpy as np

from cubewright.film.tracer.rays import BATCH_SIZE, Rays, load_vector, store_vector
from cubewright.film.tracer.scene import Slab, Solid
from cubewright.film.tracer.vectors import (
    HALF,
    ONE,
    TINY,
    ZERO,
    Vector,
    add_scaled,
    clamp,
    dot,
    f32,
    fast_function,
    fast_inline,
    get_reciprocal,
    mix,
    rotate_x,
    step,
)

BEVEL_RADIUS = f32(0.09)  # the radius of a cubie's edges and corners
FLAT_HALF_WIDTH = HALF - BEVEL_RADIUS  # from the centre of a cubie's side to the bevel
FAR = f32(1e4)
NEWTON_STEP_COUNT = 5
_EPSILON = f32(1e-3)  # advances a ray past the boundary between two cubies


@fast_inline
def to_slab_frame(slab: Slab, vector: Vector) -> Vector:
    return rotate_x(vector, slab.cos, slab.sin)


@fast_inline
def intersect_box(slab: Slab, start: Vector, inverse_direction: Vector) -> tuple[float, float]:
    """Return the distances at which a ray enters and leaves the slab's box."""
    x = (slab.centre - start[0]) * inverse_direction[0]
    y, z = -start[1] * inverse_direction[1], -start[2] * inverse_direction[2]
    dx, dy, dz = (
        slab.depth * abs(inverse_direction[0]),
        slab.half_size * abs(inverse_direction[1]),
        slab.half_size * abs(inverse_direction[2]),
    )
    return max(x - dx, max(y - dy, z - dz)), min(x + dx, min(y + dy, z + dz))


@fast_inline
def get_box_distance_squared(slab: Slab, point: Vector) -> float:
    x, y, z = to_slab_frame(slab, point)
    outside = (
        max(abs(x - slab.centre) - slab.depth, ZERO),
        max(abs(y) - slab.half_size, ZERO),
        max(abs(z) - slab.half_size, ZERO),
    )
    return dot(outside, outside)


@fast_inline
def get_cubie_centre(point: Vector, low: float, high: float, half_size: float) -> Vector:
    """Return the centre of the nearest cubie among the layers that lie from `low` to `high`."""
    shift = HALF - half_size
    return (
        clamp(np.floor(point[0] + half_size) + shift, low + HALF, high - HALF),
        clamp(np.floor(point[1] + half_size) + shift, shift, -shift),
        clamp(np.floor(point[2] + half_size) + shift, shift, -shift),
    )


@fast_inline
def get_inner_box_offset(offset: Vector) -> Vector:
    """Return the offset from the inner box. A cubie is all points within BEVEL_RADIUS of it."""
    x, y, z = offset
    return (
        x - clamp(x, -FLAT_HALF_WIDTH, FLAT_HALF_WIDTH),
        y - clamp(y, -FLAT_HALF_WIDTH, FLAT_HALF_WIDTH),
        z - clamp(z, -FLAT_HALF_WIDTH, FLAT_HALF_WIDTH),
    )


@fast_inline
def _clip_to_slab(rays: Rays, slab: Slab) -> bool:
    """Advance each ray to the slab's box. Return whether any enters it before its nearest hit."""
    entered = np.int32(0)
    for ray in range(BATCH_SIZE):
        start = to_slab_frame(slab, load_vector(rays.origin, ray))
        local_direction = to_slab_frame(slab, load_vector(rays.direction, ray))
        inverse_direction = get_reciprocal(local_direction)
        entry_distance, exit_distance = intersect_box(slab, start, inverse_direction)
        intersects = (entry_distance > ZERO) & (entry_distance < exit_distance)
        store_vector(rays.start, ray, start)
        store_vector(rays.local_direction, ray, local_direction)
        store_vector(rays.inverse_direction, ray, inverse_direction)
        rays.local_distance[ray] = entry_distance
        rays.exit_distance[ray] = exit_distance if intersects else -FAR * FAR
        rays.thickness[ray] += exit_distance - entry_distance if intersects else ZERO
        entered = np.int32(entered | (intersects & (entry_distance < rays.distance[ray])))
    return bool(entered)


@fast_inline
def _get_next_cubie_distance(offset: Vector, inverse_direction: Vector) -> float:
    x = HALF * abs(inverse_direction[0]) - offset[0] * inverse_direction[0]
    y = HALF * abs(inverse_direction[1]) - offset[1] * inverse_direction[1]
    z = HALF * abs(inverse_direction[2]) - offset[2] * inverse_direction[2]
    return min(x, min(y, z)) + _EPSILON


@fast_inline
def _advance_rays(rays: Rays, slab: Slab) -> None:
    """Take a Newton step, which cannot overshoot a convex cubie, or move to the next cubie."""
    low, high = slab.centre - slab.depth, slab.centre + slab.depth
    for ray in range(BATCH_SIZE):
        local_direction = load_vector(rays.local_direction, ray)
        point = add_scaled(load_vector(rays.start, ray), local_direction, rays.local_distance[ray])
        offset = add_scaled(point, get_cubie_centre(point, low, high, slab.half_size), -ONE)
        outward = get_inner_box_offset(offset)
        squared = dot(outward, outward)
        to_surface = (squared - BEVEL_RADIUS * math.sqrt(squared)) / max(
            -dot(outward, local_direction), TINY
        )
        stride = min(
            to_surface, _get_next_cubie_distance(offset, load_vector(rays.inverse_direction, ray))
        )
        rays.local_distance[ray] += max(stride, ZERO)


@fast_inline
def _record_nearest_hits(rays: Rays, slab: Slab, slab_id: float) -> None:
    for ray in range(BATCH_SIZE):
        local_distance = rays.local_distance[ray]
        hit_distance = local_distance if local_distance < rays.exit_distance[ray] else FAR
        is_nearest = step(hit_distance, rays.distance[ray])
        rays.distance[ray] = min(rays.distance[ray], hit_distance)
        rays.slab_id[ray] = mix(rays.slab_id[ray], slab_id, is_nearest)
        rays.cos[ray] = mix(rays.cos[ray], slab.cos, is_nearest)
        rays.sin[ray] = mix(rays.sin[ray], slab.sin, is_nearest)


@fast_function
def trace_rays(rays: Rays, solid: Solid, steps: int) -> bool:
    """Find each ray's nearest hit; False if all miss. With no steps, slabs are plain boxes."""
    for ray in range(BATCH_SIZE):
        rays.distance[ray], rays.slab_id[ray], rays.thickness[ray] = FAR, ZERO, ZERO
        rays.cos[ray], rays.sin[ray] = ONE, ZERO
    any_hit = False
    last = solid.slab_count - 1
    for order in range(solid.slab_count):
        # The slab nearest to the origin comes first, since it may hide the others.
        index = last - order if rays.origin[0, 0] > ZERO else order
        slab = solid.slabs[index]
        if _clip_to_slab(rays, slab):
            any_hit = True
            for _ in range(steps):
                _advance_rays(rays, slab)
            _record_nearest_hits(rays, slab, f32(index + 1))
    return any_hit


@fast_inline
def intersect_core(rays: Rays, solid: Solid) -> None:
    """Stop missed rays at an inner sphere, which hides the holes where four cubies meet."""
    radius = solid.half_size - BEVEL_RADIUS
    for ray in range(BATCH_SIZE):
        origin, direction = load_vector(rays.origin, ray), load_vector(rays.direction, ray)
        distance = -dot(origin, direction)
        nearest = add_scaled(origin, direction, distance)
        is_hit = step(rays.slab_id[ray], HALF) * step(dot(nearest, nearest), radius * radius)
        rays.distance[ray] = min(rays.distance[ray], distance + (ONE - is_hit) * FAR)
        rays.slab_id[ray] += is_hit
