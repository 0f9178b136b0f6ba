"""The 24 orientations of a cube, and what a move does relative to the centres."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from cubewright.cube import FACES, Alg, Move
from cubewright.cube.permutation_engine import get_permutation_engine, invert_table
from cubewright.cube.rotations import Rotations, get_shortest_rotations

_ENGINE = get_permutation_engine(3)
_U_CENTER, _F_CENTER = 4, 22


@dataclass(frozen=True, eq=False)
class Orientation:
    rotations: Rotations  # from the standard orientation

    @cached_property
    def table(self) -> bytes:
        """Maps a position relative to the centres to the position that the solver sees."""
        return bytes(Alg(self.rotations).get_table(_ENGINE))

    @cached_property
    def inverse_table(self) -> bytes:
        return invert_table(self.table)

    @cached_property
    def faces(self) -> frozendict[str, str]:
        """The centre that is on each side."""
        centers = self.inverse_table[_U_CENTER:54:9]
        return frozendict(zip(FACES, (FACES[index // 9] for index in centers), strict=True))

    @cached_property
    def sides(self) -> frozendict[str, str]:
        """The side that each centre is on."""
        return frozendict({face: side for side, face in self.faces.items()})


ORIENTATIONS = frozendict(
    {faces: Orientation(rotations) for faces, rotations in get_shortest_rotations().items()}
)


def find_orientation(table: bytes) -> Orientation:
    """Return the orientation of the centres after the permutation `table`."""
    return ORIENTATIONS[FACES[table.index(_U_CENTER) // 9] + FACES[table.index(_F_CENTER) // 9]]


@lru_cache(4096)
def get_transition(orientation: Orientation, move_text: str) -> tuple[bytes, Orientation]:
    """Return the permutation relative to the centres, and the orientation afterwards."""
    table = orientation.table.translate(Alg(move_text).get_table(_ENGINE))
    result = find_orientation(table)
    return table.translate(result.inverse_table), result


def rotate_orientation(orientation: Orientation, moves: str) -> Orientation:
    """Return the orientation of the centres after `moves`."""
    return get_transition(orientation, moves)[1]


@cache
def get_rotations_between(start: Orientation, end: Orientation) -> tuple[Move, ...]:
    return find_orientation(start.inverse_table.translate(end.table)).rotations
