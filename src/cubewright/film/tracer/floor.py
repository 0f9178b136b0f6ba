"""The floor and backdrop. All that they show is soft, so they are traced on a coarse grid."""

import math
from typing import Any

import numpy as np

from cubewright.film.tracer.camera import generate_camera_rays, select_tile
from cubewright.film.tracer.light import cast_shadows, compute_ambient_occlusion, trace_reflections
from cubewright.film.tracer.rays import BATCH_SIZE, TILE_SIZE, Rays, load_vector, store_vector
from cubewright.film.tracer.scene import Floor, Scene
from cubewright.film.tracer.vectors import (
    HALF,
    ONE,
    TINY,
    ZERO,
    add_scaled,
    dot,
    f32,
    fast_inline,
    fast_kernel,
    mix,
    mix_vectors,
    saturate,
    scale_vector,
    smoothstep,
)

_SHADOW_RADIUS = f32(3.6)  # the radius at which shadows have faded away, in half cubes
_KEY_FRACTION = f32(0.42)  # of the light on the floor
_REFLECTION_FADE = f32(2.4)


@fast_inline
def _intersect_floor(rays: Rays, scene: Scene, width: float) -> bool:
    """Set `coverage` to the cube's influence at each hit. Return whether any is positive."""
    up, eye, shadow_radius = (
        scene.lights.up,
        scene.camera.eye,
        _SHADOW_RADIUS * scene.solid.half_size,
    )
    height = dot(eye, up) - scene.floor.level
    any_influence = np.int32(0)
    for ray in range(BATCH_SIZE):
        direction = load_vector(rays.direction, ray)
        distance = height / max(-dot(direction, up), TINY)
        point = add_scaled(eye, direction, distance)
        radius = math.sqrt(max(dot(point, point) - scene.floor.level * scene.floor.level, ZERO))
        influence = smoothstep(f32(1.8) * (ONE - radius / shadow_radius)) if height > ZERO else ZERO
        store_vector(rays.point, ray, point)
        store_vector(rays.normal, ray, up)
        rays.ray_width[ray], rays.coverage[ray] = distance * width, influence
        any_influence = np.int32(any_influence | (influence > ZERO))
    return bool(any_influence)


@fast_inline
def _shade_backdrop(rays: Rays, floor: Floor) -> None:
    """Shade a radial gradient around the centre of the frame."""
    for ray in range(BATCH_SIZE):
        x = rays.column[ray] * floor.per_column - ONE
        y = (rays.row[ray] * floor.per_row - f32(1.2)) * f32(0.75)
        outward = smoothstep(math.sqrt(x * x + y * y) * f32(0.75))
        store_vector(rays.colour, ray, mix_vectors(floor.centre, floor.edge, outward))


@fast_inline
def _add_shadow_and_reflection(rays: Rays, bounce: Rays, floor: Floor) -> None:
    for ray in range(BATCH_SIZE):
        influence = rays.coverage[ray]
        lit = rays.sky_visibility[ray] * mix(ONE, rays.key_visibility[ray], _KEY_FRACTION)
        reflectance = floor.reflectance * bounce.coverage[ray] * influence
        colour = mix_vectors(
            load_vector(rays.colour, ray), load_vector(bounce.colour, ray), reflectance
        )
        if influence > ZERO:
            store_vector(rays.colour, ray, scale_vector(colour, mix(ONE, lit, influence)))


@fast_kernel
def trace_floor(grid: Any, spacing: int, batches: Any, scene: Scene) -> None:
    """Fill `grid[:3, row, column]` with RGB, from 0 to 255, at every `spacing`th pixel."""
    rays, bounce = batches[0], batches[1]
    solid, lights = scene.solid, scene.lights
    for top in range(0, grid.shape[1], TILE_SIZE):
        for left in range(0, grid.shape[2], TILE_SIZE):
            select_tile(rays, left * spacing, top * spacing, spacing)
            generate_camera_rays(rays, scene.camera, HALF, HALF)
            _shade_backdrop(rays, scene.floor)
            if _intersect_floor(rays, scene, f32(2 * spacing) * scene.camera.pixel):
                compute_ambient_occlusion(rays, solid, lights.floor_probes)
                cast_shadows(rays, solid, lights.floor_samples)
                trace_reflections(rays, bounce, solid, lights, _REFLECTION_FADE)
                _add_shadow_and_reflection(rays, bounce, scene.floor)
            for channel in range(3):
                for row in range(TILE_SIZE):
                    for column in range(TILE_SIZE):
                        light = saturate(rays.colour[channel, row * TILE_SIZE + column])
                        index = channel, np.uintp(top + row), np.uintp(left + column)
                        grid[index] = f32(255) * math.sqrt(light)
