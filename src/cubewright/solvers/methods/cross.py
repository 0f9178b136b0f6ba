"""The cross: the distance table of its four edges, and the shortest solutions."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cubewright.cube import DEFAULT_COLOURS, FACES, Alg, Colours, Cube, Move
from cubewright.cube.pieces import EDGES
from cubewright.cube.state import as_3x3
from cubewright.i18n import Message
from cubewright.runtime.table_cache import Arrays, load_tables
from cubewright.solvers.methods import reference_frame as frame
from cubewright.solvers.methods.beam_search import find_plan
from cubewright.solvers.methods.stages import (
    DistanceFunction,
    Method,
    Stage,
    StepTemplate,
    build_intuitive_rules,
)
from cubewright.solvers.methods.targets import Target
lazy from cubewright.search.breadth_first import compute_distances

CROSS_EDGES = "DR DF DL DB"
CROSS_NAME = Message("lesson_coloured_cross", "{first_colour} cross")
# The y orientations supply R, B and L.
FACE_TURN_RULES = build_intuitive_rules(
    *(face + suffix for face in "FUD" for suffix in ("", "'", "2"))
)

_CROSS = Target(CROSS_EDGES)
_EDGE_FACELETS = b"".join(map(frame.get_facelets, EDGES))
_EDGE_COORDINATES = bytes.maketrans(_EDGE_FACELETS, bytes(range(24)))


def get_cross_distances() -> NDArray[np.uint8]:
    """Return the fewest face turns that solve the cross on D, or 255 for an impossible state.

    The axes are the edges DR, DF, DL and DB, each as twice its position in EDGES plus its flip.
    """
    return load_tables("cross-1", _build_tables)["distances"]


def _build_tables() -> Arrays:
    tables = [frame.compose_moves([Move(face, amount)]) for face in FACES for amount in (1, 2, 3)]
    edge_moves = np.transpose(
        [[*_EDGE_FACELETS.translate(table).translate(_EDGE_COORDINATES)] for table in tables]
    )
    pair_moves = (24 * edge_moves[:, None] + edge_moves).reshape(24 * 24, len(tables))
    right, front, left, back = _CROSS.tracked_facelets.translate(_EDGE_COORDINATES)
    distances = compute_distances(pair_moves, pair_moves, (24 * right + front, 24 * left + back))
    return {"distances": distances.reshape((24,) * 4)}


@cache
def get_edge_distance_function(tracked_facelets: bytes) -> DistanceFunction:
    """Return the distance for a subset of the cross edges: the minimum over the other edges."""
    axes = [_CROSS.tracked_facelets.index(facelet) for facelet in tracked_facelets]
    others = [axis for axis in range(4) if axis not in axes]
    distances = _minimize_over_edges(*others).transpose(*axes, *others).squeeze()
    return lambda coordinate: distances.item(*coordinate.translate(_EDGE_COORDINATES))


@cache
def _minimize_over_edges(*axes: int) -> NDArray[np.uint8]:
    if not axes:
        return get_cross_distances()
    return np.asarray(_minimize_over_edges(*axes[:-1]).min(axes[-1], keepdims=True))


SHORTEST_CROSS = Stage(
    Message("cfop_cross", "Cross"),
    Message(
        "cfop_cross_goal", "Solve the four {first_colour} edges together, in the fewest turns."
    ),
    (_CROSS,),
    FACE_TURN_RULES,
    merged_template=StepTemplate(
        CROSS_NAME,
        Message("cfop_cross_advice", "No {first_colour} cross is shorter than this: {turn_count}."),
    ),
    get_distance_function=get_edge_distance_function,
)
_CROSS_METHOD = Method((SHORTEST_CROSS,), beam_width=1)


class Cross(NamedTuple):
    face: str  # the letter of its centre
    colour: str
    moves: Alg  # starts with the rotations that put the cross on D

    @property
    def length(self) -> int:
        return self.moves.htm


def shortest_crosses(
    cube: Cube | Alg | str, colours: Colours | str = DEFAULT_COLOURS
) -> list[Cross]:
    """Return an ergonomic shortest cross on each colour, in the order U R F D L B."""
    cube, names = as_3x3(cube, colours), Colours.read(colours).names
    return [
        Cross(face, name, _solve_cross(cube, face)) for face, name in zip(FACES, names, strict=True)
    ]


def _solve_cross(cube: Cube, face: str) -> Alg:
    state, orientation, _ = frame.convert_to_frame(cube, face)
    for step in find_plan(_CROSS_METHOD, state, frame.get_nearest_y_index(orientation)):
        rotations = frame.get_rotations(orientation, frame.Y_ORIENTATIONS[step.y_index])
        return Alg(rotations + step.sequence.merge_moves(step.y_index))
    return Alg()
