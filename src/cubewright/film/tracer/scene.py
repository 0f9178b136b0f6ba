"""The kernels' input for one frame: the cube's slabs, the camera and the lights.

A cubie is 1 wide and the cube's centre is the origin. The axes are cycled so that the turning
one comes first. Lights are fixed relative to the camera, as if the cube were on a turntable.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cubewright.cube.geometry import FACES, Indices, get_facelet_geometry
from cubewright.film.storyboard import Pose
from cubewright.film.style import Rgb
from cubewright.film.tracer.vectors import Vector, f32
from cubewright.puzzles.masks import MASKED_COLOUR, MASKED_FACELET

type Floats = NDArray[np.floating[Any]]

_CAMERA_DISTANCE = 8.5  # from the camera to the cube, in half cubes
_HALF_VIEW_SIZE = 2.12  # half the frame's shorter side at the cube, likewise
_LIFT_HEIGHT = 0.46  # a turning layer's corner dips by the square root of 2, less 1
_INNER_COLOUR = 0x201E1E
_FLOOR_REFLECTANCE = 0.2
_KEY_ANGLES = (-42, 56)  # azimuth from the camera and elevation, in degrees
_KEY_RADIUS = 0.26
# Azimuth, elevation, angular radius, hardness of the edge, power.
_SOFTBOXES = (
    (*_KEY_ANGLES, 32, 1.5, 5.5),
    (168, 56, 35, 1.2, 3.0),
    (-105, -2, 36, 1.2, 2.2),
    (100, 4, 36, 1.2, 2.6),
)
# Radius in half cubes, and weight.
_CUBE_PROBES = np.array([(0.16, 0.25), (0.5, 0.4)], np.float32)
_FLOOR_PROBES = np.array([(0.13, 0.75), (0.3, 0.45), (0.75, 0.36), (1.7, 0.2)], np.float32)


@dataclass(frozen=True)
class View:
    """The camera and colours with which a pose is rendered."""

    width: int
    height: int
    azimuth: float
    elevation: float
    colours: tuple[Rgb, ...]
    backdrop: tuple[Rgb, Rgb]  # at the centre and at the edge
    footer_height: int = 0  # pixels at the bottom that the cube keeps out of
    is_transparent: bool = False
    is_incremental: bool = False  # whether enough frames of a turn share it to reuse pixels

    def get_scale(self) -> float:
        """Return the number of pixels in half a cube."""
        return min(self.width, self.height - self.footer_height) / 2 / _HALF_VIEW_SIZE

    def get_centre(self) -> tuple[float, float]:
        """Return the column and row of the cube's centre, raised to leave room for its shadow."""
        raised = 0.2 * self.get_scale() * math.cos(math.radians(self.elevation))
        return self.width / 2, (self.height - self.footer_height) / 2 - raised


class Slab(NamedTuple):
    centre: float  # along the turning axis
    depth: float  # half its thickness
    half_size: float  # of the cube
    cos: float
    sin: float


class Solid(NamedTuple):
    half_size: float
    slabs: tuple[Slab, ...]  # always three, so that there is one type to compile
    slab_count: int
    sticker_colours: NDArray[np.int32]  # 0xBBGGRR by axis, side and the two other coordinates


class Camera(NamedTuple):
    eye: Vector
    corner: Vector  # towards the frame's top left
    right: Vector  # one pixel
    down: Vector
    pixel: float  # in radians


class Softbox(NamedTuple):
    direction: Vector
    size: float  # 1 less the cosine of its angular radius
    hardness: float
    power: float


class Lights(NamedTuple):
    up: Vector
    key: Vector
    key_power: float
    ambient: float
    fill: Vector  # its length is its power
    softboxes: tuple[Softbox, ...]
    walls: Vector
    cube_samples: Floats  # directions to the key light
    floor_samples: Floats
    cube_probes: Floats
    floor_probes: Floats


class Floor(NamedTuple):
    level: float
    centre: Vector
    edge: Vector
    per_column: float  # scales the frame's width to 2
    per_row: float
    reflectance: float


class Scene(NamedTuple):
    solid: Solid
    camera: Camera
    lights: Lights
    floor: Floor


def build_scene(pose: Pose, view: View) -> Scene:
    half_size = pose.size / 2
    centre, edge = (_pack_vector((channel / 255) ** 2 for channel in rgb) for rgb in view.backdrop)
    level = -half_size * (1 + _LIFT_HEIGHT * pose.lift)
    reflectance = f32(0 if view.is_transparent else _FLOOR_REFLECTANCE)
    floor = Floor(f32(level), centre, edge, f32(2 / view.width), f32(2 / view.height), reflectance)
    lights = _build_lights(pose.axis, view, centre)
    return Scene(_build_solid(pose, view.colours), _build_camera(pose, view), lights, floor)


def project_swept_volume(pose: Pose, camera: Camera) -> Floats:
    """Return columns and rows whose range covers the cube at every angle of its turn."""
    half_size, angles = pose.size / 2, np.radians(np.arange(0, 360, 5))
    circle = np.sqrt(2) * half_size * np.array([np.cos(angles), np.sin(angles)])
    square = circle[:, 9::18]
    rings = [(0, square), (pose.size, square)]
    if pose.layers:
        rings += [(pose.layers.start, circle), (pose.layers.stop, circle)]
    points = np.hstack([np.insert(ring, 0, x - half_size, axis=0) for x, ring in rings])
    basis = np.transpose([camera.right, camera.down, camera.corner])
    projected = np.linalg.solve(basis, np.subtract(points.T, camera.eye).T)
    return np.asarray(projected[:2] / projected[2])


def _build_solid(pose: Pose, colours: tuple[Rgb, ...]) -> Solid:
    half_size, angle = pose.size / 2, math.radians(pose.degrees)
    boundaries = (0, pose.layers.start, pose.layers.stop, pose.size)
    slabs = [
        Slab(
            *map(
                f32,
                (
                    (low + high) / 2 - half_size,
                    (high - low) / 2,
                    half_size,
                    math.cos(a),
                    math.sin(a),
                ),
            )
        )
        for (low, high), a in zip(pairwise(boundaries), (0, angle, 0), strict=True)
        if high > low
    ]
    packed = np.zeros(256, np.int32)
    packed[list(FACES.encode())] = [red | green << 8 | blue << 16 for red, green, blue in colours]
    packed[ord(MASKED_FACELET)] = int.from_bytes(bytes.fromhex(MASKED_COLOUR[1:]), "little")
    sticker_colours = np.full(len(pose.facelets) + 1, _INNER_COLOUR, np.int32)
    sticker_colours[_get_colour_indices(pose.size, pose.axis)] = packed[
        np.frombuffer(pose.facelets.encode(), "u1")
    ]
    return Solid(f32(half_size), tuple((slabs * 3)[:3]), len(slabs), sticker_colours)


@cache
def _get_colour_indices(size: int, axis: int) -> Indices:
    """Return each facelet's index in `Solid.sticker_colours`."""
    normals = np.roll(get_facelet_geometry(size).normals, -axis, axis=1)
    cubies = np.roll(get_facelet_geometry(size).cubies, -axis, axis=1)
    first, second = cubies[normals == 0].reshape(-1, 2).T
    face = 2 * abs(normals).argmax(axis=1) + (normals.sum(axis=1) > 0)
    return np.asarray((face * size + first) * size + second)


def _build_camera(pose: Pose, view: View) -> Camera:
    back = _get_direction(pose.axis, view.azimuth, view.elevation)
    right = _get_direction(pose.axis, view.azimuth + 90, 0)
    down = _get_direction(pose.axis, view.azimuth, view.elevation - 90)
    pixel = 1 / (_CAMERA_DISTANCE * view.get_scale())
    column, row = view.get_centre()  # the camera rises with the cube
    corner = -back - (right * column + down * row) * pixel
    eye = back * _CAMERA_DISTANCE * pose.size / 2
    steps = _pack_vector(right * pixel), _pack_vector(down * pixel)
    return Camera(_pack_vector(eye), _pack_vector(corner), *steps, f32(pixel))


@lru_cache(maxsize=3)
def _build_lights(axis: int, view: View, backdrop: Vector) -> Lights:
    def get_direction(turn: float, elevation: float) -> Floats:
        return _get_direction(axis, view.azimuth + turn, elevation)

    key = get_direction(*_KEY_ANGLES)
    below = min(max(-view.elevation / 30, 0), 1)  # the key light cannot reach D, so the fill must
    across = (
        np.array(
            [
                get_direction(_KEY_ANGLES[0] + 90, 0),
                get_direction(_KEY_ANGLES[0], _KEY_ANGLES[1] + 90),
            ]
        )
        * _KEY_RADIUS
    )
    softboxes = tuple(
        Softbox(
            _pack_vector(get_direction(turn, elevation)),
            f32(1 - math.cos(math.radians(radius))),
            f32(hardness),
            f32(power),
        )
        for turn, elevation, radius, hardness, power in _SOFTBOXES
    )
    return Lights(
        up=_pack_vector(get_direction(0, 90)),
        key=_pack_vector(key),
        key_power=f32(0.36),
        ambient=f32(0.6),
        fill=_pack_vector((0.17 + 0.2 * below) * get_direction(30, view.elevation - 7)),
        softboxes=softboxes,
        walls=_pack_vector(0.05 + 0.2 * channel for channel in backdrop),
        cube_samples=(key + _sample_disc(6) @ across).astype(np.float32),
        floor_samples=(key + _sample_disc(32) @ across).astype(np.float32),
        cube_probes=_CUBE_PROBES,
        floor_probes=_FLOOR_PROBES,
    )


@cache
def _sample_disc(count: int) -> Floats:
    """Return `count` points on the unit disc, along a golden-angle spiral."""
    indices = np.arange(count)
    angles = indices * math.pi * (3 - math.sqrt(5))
    return np.asarray((np.sqrt((indices + 0.5) / count) * [np.cos(angles), np.sin(angles)]).T)


def _get_direction(axis: int, azimuth: float, elevation: float) -> Floats:
    """Azimuth 0 is towards F and 90 towards R."""
    turn, rise = math.radians(azimuth), math.radians(elevation)
    xyz = math.sin(turn) * math.cos(rise), math.sin(rise), math.cos(turn) * math.cos(rise)
    return np.array(xyz[axis:] + xyz[:axis])


def _pack_vector(components: Iterable[float]) -> Vector:
    x, y, z = map(f32, components)
    return x, y, z
