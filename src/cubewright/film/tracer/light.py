"""Lighting of points on the cube or the floor: shadows, ambient occlusion and reflections.

Each uses the union of the slabs, so it is continuous when a turn splits the cube differently.
"""

import math
from typing import Any

from cubewright.film.tracer.rays import BATCH_SIZE, Rays, load_vector, store_vector
from cubewright.film.tracer.scene import Lights, Solid
from cubewright.film.tracer.solids import (
    FAR,
    get_box_distance_squared,
    intersect_box,
    to_slab_frame,
    trace_rays,
)
from cubewright.film.tracer.surface import find_surface
from cubewright.film.tracer.vectors import (
    HALF,
    ONE,
    ZERO,
    Vector,
    add_scaled,
    dot,
    f32,
    fast_function,
    fast_inline,
    get_reciprocal,
    reflect,
    saturate,
    scale_vector,
    smoothstep,
)

_SHADOW_BIAS = f32(0.06)  # lifts a point on a rounded edge out of its slab's box
_OPAQUE_THICKNESS = f32(0.3)  # the thickness that stops a shadow ray, in half cubes
_REFLECTION_BLUR = f32(0.06)  # how fast a reflection blurs with distance


@fast_inline
def get_diffuse_light(
    lights: Lights, normal: Vector, key_visibility: float, sky_visibility: float
) -> float:
    """Return about 1 on top of the cube, so that stickers show their own colours."""
    key = lights.key_power * max(dot(normal, lights.key), ZERO)
    return key * key_visibility + (lights.ambient + dot(normal, lights.fill)) * sky_visibility


@fast_function
def cast_shadows(rays: Rays, solid: Solid, light_directions: Any) -> None:
    """Cast a ray to each sample of the key light. Thin corners only dim it, to avoid banding."""
    for ray in range(BATCH_SIZE):
        store_vector(
            rays.start,
            ray,
            add_scaled(load_vector(rays.point, ray), load_vector(rays.normal, ray), _SHADOW_BIAS),
        )
        rays.key_visibility[ray] = ONE
    fraction, density = (
        ONE / f32(len(light_directions)),
        ONE / (_OPAQUE_THICKNESS * solid.half_size),
    )
    for sample in range(len(light_directions)):
        direction = (
            light_directions[sample, 0],
            light_directions[sample, 1],
            light_directions[sample, 2],
        )
        for ray in range(BATCH_SIZE):
            rays.thickness[ray] = ZERO
        for index in range(solid.slab_count):
            slab = solid.slabs[index]
            inverse_direction = get_reciprocal(to_slab_frame(slab, direction))
            for ray in range(BATCH_SIZE):
                entry_distance, exit_distance = intersect_box(
                    slab, to_slab_frame(slab, load_vector(rays.start, ray)), inverse_direction
                )
                rays.thickness[ray] += max(exit_distance - max(entry_distance, ZERO), ZERO)
        for ray in range(BATCH_SIZE):
            rays.key_visibility[ray] -= fraction * min(rays.thickness[ray] * density, ONE)


@fast_function
def probe_clearance(rays: Rays, solid: Solid, radius: float) -> None:
    """Set `clearance`: 1 if a sphere of `radius` fits on the surface, 0 if its centre is inside."""
    for ray in range(BATCH_SIZE):
        rays.clearance[ray] = FAR
    for index in range(solid.slab_count):
        slab = solid.slabs[index]
        for ray in range(BATCH_SIZE):
            centre = add_scaled(load_vector(rays.point, ray), load_vector(rays.normal, ray), radius)
            rays.clearance[ray] = min(rays.clearance[ray], get_box_distance_squared(slab, centre))
    scale = ONE / max(radius - _SHADOW_BIAS, HALF * radius)
    for ray in range(BATCH_SIZE):
        rays.clearance[ray] = min(math.sqrt(rays.clearance[ray]) * scale, ONE)


@fast_function
def compute_ambient_occlusion(rays: Rays, solid: Solid, probes: Any) -> None:
    """Set `sky_visibility` from `probes`: pairs of a radius in half cubes and a weight."""
    for ray in range(BATCH_SIZE):
        rays.sky_visibility[ray] = ONE
    for index in range(len(probes)):
        fraction = probes[index, 1]
        probe_clearance(rays, solid, probes[index, 0] * solid.half_size)
        for ray in range(BATCH_SIZE):
            rays.sky_visibility[ray] *= ONE - fraction * smoothstep(ONE - rays.clearance[ray])


@fast_function
def trace_reflections(rays: Rays, bounce: Rays, solid: Solid, lights: Lights, fade: float) -> None:
    """Set `bounce.colour` to the reflection of the cube, and `bounce.coverage` to its weight."""
    for ray in range(BATCH_SIZE):
        normal = load_vector(rays.normal, ray)
        store_vector(
            bounce.origin, ray, add_scaled(load_vector(rays.point, ray), normal, f32(0.01))
        )
        store_vector(bounce.direction, ray, reflect(load_vector(rays.direction, ray), normal))
        bounce.coverage[ray] = ZERO
        store_vector(bounce.colour, ray, (ZERO, ZERO, ZERO))
    if not trace_rays(bounce, solid, 0):
        return
    for ray in range(BATCH_SIZE):
        bounce.ray_width[ray] = rays.ray_width[ray] + _REFLECTION_BLUR * bounce.distance[ray]
    find_surface(bounce, solid)
    for ray in range(BATCH_SIZE):
        ray_width = bounce.ray_width[ray]
        near = saturate(ONE - bounce.distance[ray] / (fade * solid.half_size))
        bounce.coverage[ray] = (
            smoothstep(bounce.thickness[ray] / (f32(4) * ray_width)) * near * near
        )
        lit = get_diffuse_light(lights, load_vector(bounce.normal, ray), HALF, ONE)
        store_vector(bounce.colour, ray, scale_vector(load_vector(bounce.colour, ray), lit))
