"""Stickers, pieces and turns, derived from a polyhedron and the planes that cut it.

x points right, y up and z at the solver. Each face is at distance 1 from the origin.
"""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Points = NDArray[np.float64]
type Indices = NDArray[np.intp]

_TOLERANCE = 1e-7
_GENERIC_DIRECTION = np.array([1, math.pi, math.e**2])  # no two stickers are level along it


class Plane(NamedTuple):
    normal: Points  # of unit length
    distance: float


class LayerTurn(NamedTuple):
    """Turns what lies between two heights on `axis`, clockwise as seen from its positive end."""

    axis: Points  # of unit length
    angle: float  # in radians
    min_height: float = -math.inf
    max_height: float = math.inf


def normalize_vector(vector: ArrayLike) -> Points:
    return np.asarray(vector, np.float64) / float(np.linalg.norm(np.asarray(vector)))


def get_rotation_matrix(axis: Points, angle: float) -> Points:
    """Return a clockwise rotation for row vectors: `points @ matrix`."""
    along = np.outer(axis, axis)
    return (
        along + math.cos(angle) * (np.eye(3) - along) + math.sin(angle) * np.cross(np.eye(3), axis)
    )


class Geometry:
    """A convex polyhedron with the outward `normals` of its faces, divided by `cuts`.

    `net` maps each face to the one that it is attached to when unfolded, parents first. The one
    face that it omits lies with `up` upward. Facelets are numbered face by face in the order of
    `normals`, and within a face row by row as it lies in the net.
    """

    def __init__(
        self,
        normals: Mapping[str, ArrayLike],
        cuts: Iterable[Plane],
        net: Mapping[str, str],
        up: ArrayLike = (0, 1, 0),
    ) -> None:
        self.normals = frozendict({face: normalize_vector(v) for face, v in normals.items()})
        self.cuts = tuple(cuts)
        self.face_names = tuple(normals)
        self.outlines = frozendict({face: self._get_outline(face) for face in normals})
        projections = self._unfold_net(net, normalize_vector(up))
        stickers = []
        for index, (face, outline) in enumerate(self.outlines.items()):
            matrix, offset = projections[face]
            for polygon in _divide_polygon(outline, self.cuts):
                flat = polygon @ matrix + offset
                position = round(flat[:, 1].min(), 5), flat[:, 0].mean()
                stickers.append((index, position, polygon, flat))
        stickers.sort(key=lambda sticker: sticker[:2])
        self.faces: Indices = np.array([sticker[0] for sticker in stickers])
        self.polygons = tuple(sticker[2] for sticker in stickers)  # anticlockwise from outside
        self.net_polygons = tuple(sticker[3] for sticker in stickers)  # y points down
        self.centers: Points = np.array([polygon.mean(axis=0) for polygon in self.polygons])
        self.net_outlines = tuple(
            outline @ projections[face][0] + projections[face][1]
            for face, outline in self.outlines.items()
        )

    @cached_property
    def sticker_width(self) -> float:
        """The side of a square with the mean area of a sticker."""
        outline = self.outlines[self.face_names[0]]
        area = np.linalg.norm(np.cross(outline, np.roll(outline, -1, axis=0)).sum(axis=0)) / 2
        return math.sqrt(area * len(self.face_names) / len(self.polygons))

    @cached_property
    def rotations(self) -> Points:
        """The regular polyhedron's rotation matrices, for row vectors; the identity first."""
        normals = np.array([*self.normals.values()])
        cosines = normals @ normals.T
        adjacent_pairs = np.argwhere(np.isclose(cosines, np.sort(cosines[0])[-2]))
        frames = np.array([(a, b, np.cross(a, b)) for a, b in normals[adjacent_pairs]])
        return np.asarray(np.linalg.inv(frames[0]) @ frames)

    @cached_property
    def face_rotations(self) -> Indices:
        """For each of `rotations`, the face that each face is carried to."""
        normals = np.array([*self.normals.values()])
        return np.asarray((normals @ self.rotations @ normals.T).argmax(axis=2))

    @cached_property
    def pieces(self) -> list[tuple[int, ...]]:
        """The facelets of each piece, clockwise from the lowest index."""
        normals, distances = map(np.array, zip(*self.cuts, strict=True))
        facelets_by_region: dict[bytes, list[int]] = {}
        for facelet, sides in enumerate(self.centers @ normals.T > distances):
            facelets_by_region.setdefault(sides.tobytes(), []).append(facelet)
        return [self._sort_clockwise(facelets) for facelets in facelets_by_region.values()]

    def get_turned_facelets(self, turn: LayerTurn) -> NDArray[np.bool_]:
        heights = self.centers @ turn.axis
        return (turn.min_height < heights) & (heights < turn.max_height)

    def get_turn_permutation(self, turn: LayerTurn) -> Indices:
        """Return the permutation with `new = old[permutation]`."""
        turned = self.centers @ get_rotation_matrix(turn.axis, turn.angle)
        return self._match(np.where(self.get_turned_facelets(turn)[:, None], turned, self.centers))

    def get_symmetry_permutation(self, matrix: ArrayLike) -> Indices:
        """Return the permutation of a rotation or reflection, given for row vectors."""
        return self._match(self.centers @ np.asarray(matrix, np.float64))

    def _match(self, destinations: Points) -> Indices:
        ranks = np.argsort(self.centers @ _GENERIC_DIRECTION).argsort()
        permutation = np.argsort(destinations @ _GENERIC_DIRECTION)[ranks]
        if not np.allclose(destinations[permutation], self.centers, atol=_TOLERANCE):
            raise ValueError("the motion does not map the stickers onto one another")
        return permutation

    def _sort_clockwise(self, facelets: list[int]) -> tuple[int, ...]:
        if len(facelets) < 3:
            return tuple(facelets)
        centers = self.centers[facelets]
        offsets, axis = centers - centers.mean(axis=0), normalize_vector(centers.sum(axis=0))
        angles = np.arctan2(np.cross(offsets, offsets[0]) @ axis, offsets @ offsets[0])
        return tuple(facelets[index] for index in np.argsort((angles + _TOLERANCE) % math.tau))

    def _get_outline(self, face: str) -> Points:
        normal = self.normals[face]
        across = normalize_vector(np.cross(normal, _GENERIC_DIRECTION))
        along = np.cross(normal, across)
        outline = normal + 10 * np.array([across, along, -across, -along])
        for other in self.normals.values():
            outline = _clip_polygon(outline, outline @ other - 1)
        return outline

    def _unfold_net(self, net: Mapping[str, str], up: Points) -> dict[str, tuple[Points, Points]]:
        """Return for each face the matrix and offset that take its points into the net."""
        [root] = self.normals.keys() - net.keys()
        right = normalize_vector(np.cross(up, self.normals[root]))
        projections = {
            root: (np.array([right, np.cross(right, self.normals[root])]).T, np.zeros(2))
        }
        for face, parent in net.items():
            normal, parent_normal = self.normals[face], self.normals[parent]
            cosine = float(normal @ parent_normal)
            hinge_axis = normalize_vector(np.cross(parent_normal, normal))
            hinge_point = (normal + parent_normal) / (1 + cosine)
            rotation = get_rotation_matrix(hinge_axis, math.acos(cosine))
            matrix, offset = projections[parent]
            shift = (hinge_point - hinge_point @ rotation) @ matrix
            projections[face] = rotation @ matrix, offset + shift
        return projections


def _divide_polygon(polygon: Points, cuts: tuple[Plane, ...]) -> list[Points]:
    normals, distances = map(np.array, zip(*cuts, strict=True))
    parts, pending = [], [polygon]
    while pending:
        polygon = pending.pop()
        heights = polygon @ normals.T - distances
        crossing = np.flatnonzero((heights.min(0) < -_TOLERANCE) & (heights.max(0) > _TOLERANCE))
        if crossing.size:
            pending += [_clip_polygon(polygon, side * heights[:, crossing[0]]) for side in (1, -1)]
        else:
            parts.append(polygon)
    return parts


def _clip_polygon(polygon: Points, heights: Points) -> Points:
    """Return the part of a convex polygon where the linear function `heights` is at most 0."""
    vertices, values = [], [h * (abs(h) > _TOLERANCE) for h in heights.tolist()]
    for index, height in enumerate(values):
        previous_height = values[index - 1]
        if height * previous_height < 0:
            fraction = height / (height - previous_height)
            vertices.append(polygon[index] + fraction * (polygon[index - 1] - polygon[index]))
        if height <= 0:
            vertices.append(polygon[index])
    return np.array(vertices)
