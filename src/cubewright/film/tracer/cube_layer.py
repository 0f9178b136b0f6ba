"""The cube alone, on a transparent background.

Stickers and highlights are filtered analytically, so a pixel needs few rays. Only the outlines
of slabs are supersampled.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from cubewright.film.tracer.camera import generate_camera_rays, select_tile
from cubewright.film.tracer.light import (
    cast_shadows,
    compute_ambient_occlusion,
    get_diffuse_light,
    probe_clearance,
    trace_reflections,
)
from cubewright.film.tracer.rasters import Raster
from cubewright.film.tracer.rays import BATCH_SIZE, TILE_SIZE, Rays, load_vector, store_vector
from cubewright.film.tracer.scene import Floats, Lights, Scene, Softbox
from cubewright.film.tracer.solids import NEWTON_STEP_COUNT, intersect_core, trace_rays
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
    fast_kernel,
    mix,
    mix_vectors,
    reflect,
    saturate,
    scale_vector,
    smoothstep,
)

_GAP_PROBE_RADIUS = f32(0.3)  # in cubies
_BASE_REFLECTANCE = f32(0.04)  # of plastic at normal incidence
_ROUGHNESS = f32(0.06)  # of bare plastic, beyond that of stickers
_PLASTIC_REFLECTANCE = f32(0.1)  # for reflections of neighbouring stickers
_REFLECTION_FADE = f32(1.6)


class Sampling(NamedTuple):
    offsets: Floats  # of the samples from a pixel's top left corner
    lit_count: int  # soft light is traced for this many samples, and reused for the rest
    filter_width: float  # of a ray, in pixels


@fast_inline
def _get_softbox_radiance(box: Softbox, direction: Vector, spread: float) -> float:
    """A round light with a soft edge. `spread` widens it, so that thin highlights do not alias."""
    shrink = ONE / (box.size + spread)
    inside = ONE - (ONE - dot(direction, box.direction)) * shrink
    return box.power * box.size * shrink * smoothstep(inside * box.hardness)


@fast_inline
def _sample_environment(
    lights: Lights, direction: Vector, spread: float, key_visibility: float
) -> Vector:
    """Return the radiance of the softboxes and walls in `direction`."""
    key, top, left, right = lights.softboxes
    white = _get_softbox_radiance(key, direction, spread) * key_visibility
    white += _get_softbox_radiance(top, direction, spread)
    sides = _get_softbox_radiance(left, direction, spread)
    white += sides + _get_softbox_radiance(right, direction, spread)
    return add_scaled((white, white, white), lights.walls, HALF - HALF * dot(direction, lights.up))


@fast_inline
def _get_fresnel_reflectance(facing: float, bevel: float) -> float:
    """Higher at grazing angles, except on a bevel's silhouette, where it would alias."""
    grazing = saturate(ONE - facing)
    fraction = _BASE_REFLECTANCE + f32(0.25) * (grazing * grazing) * (grazing * grazing)
    return mix(fraction, _BASE_REFLECTANCE * saturate(facing * f32(2.5)), bevel)


@fast_inline
def _shade_hits(rays: Rays, bounce: Rays, lights: Lights) -> None:
    """Add the colour of each hit to its pixel's `colour_sum`."""
    for ray in range(BATCH_SIZE):
        direction, normal = load_vector(rays.direction, ray), load_vector(rays.shading_normal, ray)
        key, sky = rays.key_visibility[ray], rays.sky_visibility[ray]
        curvature, gap = rays.curvature[ray], rays.gap_occlusion[ray]
        gap_occlusion = mix(gap * gap, ONE, rays.sticker[ray])
        light = get_diffuse_light(lights, normal, key, sky)
        diffuse = scale_vector(load_vector(rays.colour, ray), light)

        spread = curvature * curvature + _ROUGHNESS * (ONE - rays.sticker[ray])
        environment = _sample_environment(lights, reflect(direction, normal), spread, key)
        fresnel = _get_fresnel_reflectance(-dot(direction, normal), rays.bevel[ray])
        specular = scale_vector(environment, fresnel * sky)
        reflectance = bounce.coverage[ray] * (ONE - rays.bevel[ray])
        specular = mix_vectors(
            specular,
            scale_vector(load_vector(bounce.colour, ray), _PLASTIC_REFLECTANCE),
            reflectance,
        )

        red, green, blue = scale_vector(add_scaled(diffuse, specular, ONE), gap_occlusion)
        encoded = math.sqrt(saturate(red)), math.sqrt(saturate(green)), math.sqrt(saturate(blue))
        is_hit = min(rays.slab_id[ray], ONE)
        colour_sum = add_scaled(load_vector(rays.colour_sum, ray), encoded, is_hit)
        store_vector(rays.colour_sum, ray, colour_sum)
        rays.coverage[ray] += is_hit


@fast_inline
def _trace_sample(rays: Rays, bounce: Rays, scene: Scene, width: float, relight: bool) -> None:
    solid, lights = scene.solid, scene.lights
    if not trace_rays(rays, solid, NEWTON_STEP_COUNT):
        return
    intersect_core(rays, solid)
    for ray in range(BATCH_SIZE):
        rays.ray_width[ray] = rays.distance[ray] * width
    find_surface(rays, solid)
    probe_clearance(rays, solid, _GAP_PROBE_RADIUS)
    for ray in range(BATCH_SIZE):
        rays.gap_occlusion[ray] = rays.clearance[ray]
    if relight:
        compute_ambient_occlusion(rays, solid, lights.cube_probes)
        cast_shadows(rays, solid, lights.cube_samples)
        trace_reflections(rays, bounce, solid, lights, _REFLECTION_FADE)
    _shade_hits(rays, bounce, lights)


@fast_function
def _render_batch(
    rays: Rays, bounce: Rays, scene: Scene, sampling: Sampling, lit_count: int
) -> None:
    """Store the mean of each pixel's samples in `packed_colour` as 0xAABBGGRR."""
    offsets, width = sampling.offsets, sampling.filter_width * scene.camera.pixel
    for ray in range(BATCH_SIZE):
        store_vector(rays.colour_sum, ray, (ZERO, ZERO, ZERO))
        rays.coverage[ray] = ZERO
    for sample in range(len(offsets)):
        generate_camera_rays(rays, scene.camera, offsets[sample, 0], offsets[sample, 1])
        _trace_sample(rays, bounce, scene, width, sample < lit_count)
    scale = f32(255) / f32(len(offsets))
    for ray in range(BATCH_SIZE):
        red, green, blue = add_scaled((HALF, HALF, HALF), load_vector(rays.colour_sum, ray), scale)
        alpha = np.int32(rays.coverage[ray] * scale + HALF)
        rays.packed_colour[ray] = (
            np.int32(red) | np.int32(green) << 8 | np.int32(blue) << 16 | alpha << 24
        )


@fast_kernel
def render_tiles(
    raster: Raster, tiles: Any, batches: Any, scene: Scene, sampling: Sampling
) -> None:
    """Render each tile of `raster` that is True in `tiles`."""
    rays, bounce, spacing = batches[0], batches[1], raster.spacing
    for tile in np.ndindex(tiles.shape):
        if not tiles[tile]:
            continue
        top, left = tile[0] * TILE_SIZE, tile[1] * TILE_SIZE
        select_tile(rays, raster.left + left * spacing, raster.top + top * spacing, spacing)
        _render_batch(rays, bounce, scene, sampling, sampling.lit_count)
        for row in range(TILE_SIZE):
            for column in range(TILE_SIZE):
                pixel = np.uintp(top + row), np.uintp(left + column)
                raster.colours[pixel] = rays.packed_colour[row * TILE_SIZE + column]
                raster.slab_ids[pixel] = np.int32(rays.slab_id[row * TILE_SIZE + column])


@fast_kernel
def render_pixels(
    raster: Raster, pixels: Any, shifts: Any, batches: Any, scene: Scene, sampling: Sampling
) -> None:
    """Render the pixel at each of `shifts` from each of `pixels`, all with the first's soft light.

    Both hold pairs of a row and a column.
    """
    rays, bounce = batches[0], batches[1]
    for first in range(0, len(pixels), BATCH_SIZE):
        batch = pixels[first : first + BATCH_SIZE]
        for index in range(len(shifts)):
            down, right = shifts[index, 0], shifts[index, 1]
            for ray in range(len(batch)):
                rays.row[ray] = raster.top + (batch[ray, 0] + down) * raster.spacing
                rays.column[ray] = raster.left + (batch[ray, 1] + right) * raster.spacing
            _render_batch(rays, bounce, scene, sampling, 0 if index else sampling.lit_count)
            for ray in range(len(batch)):
                pixel = np.uintp(batch[ray, 0] + down), np.uintp(batch[ray, 1] + right)
                raster.colours[pixel] = rays.packed_colour[ray]
                raster.slab_ids[pixel] = np.int32(rays.slab_id[ray])
