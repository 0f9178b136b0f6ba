"""The Megaminx: a dodecahedron with one cut below each face."""

import math
import re
from collections.abc import Mapping
from functools import cached_property
from typing import override

from cubewright.notation import MoveNode, Scanner
from cubewright.notation.family_grammar import FamilyGrammar
from cubewright.puzzle.geometry import Geometry, LayerTurn, Plane, Points, normalize_vector
from cubewright.puzzle.polyhedral import PolyhedralPuzzle

_STEP = math.tau / 5
_CUT_HEIGHT = 0.72
_OPPOSITE_FACES = frozendict(U="D", F="B", R="DL", BR="FL", BL="FR", L="DR")
_NET = frozendict(
    dict.fromkeys(("F", "R", "BR", "BL", "L"), "U")
    | {"DR": "R", "D": "DR"}
    | dict.fromkeys(("B", "DL", "FL", "FR"), "D")
)
# The families of `R++` and `D++`, and the one layer that each leaves in position.
_STATIONARY_FACES = frozendict({"R+": "L", "D+": "U"})
_POCHMANN_MOVE = re.compile(r"(?P<face>[RD])(?P<signs>\+\+?|--?)")


def _compute_normals() -> frozendict[str, Points]:
    ring = [
        normalize_vector((2 * math.sin(i * _STEP), 1, 2 * math.cos(i * _STEP))) for i in range(5)
    ]
    upper = dict(zip(_OPPOSITE_FACES, [normalize_vector((0, 1, 0)), *ring], strict=True))
    return frozendict(upper | {_OPPOSITE_FACES[face]: -normal for face, normal in upper.items()})


_NORMALS = _compute_normals()


class MegaminxGrammar(FamilyGrammar):
    """Adds Pochmann's moves, whose amount is a run of signs: `R++` is the family `R+` twice."""

    @override
    def read_move(self, scanner: Scanner) -> MoveNode | None:
        if not (match := scanner.consume_pattern(_POCHMANN_MOVE)):
            return super().read_move(scanner)
        amount = match["signs"].count("+") - match["signs"].count("-")
        return MoveNode(f"{match['face']}+", amount, span=scanner.get_span(*match.span()))

    @override
    def format_move(self, move: MoveNode) -> str:
        if move.family not in _STATIONARY_FACES:
            return super().format_move(move)
        amount = (move.amount + 2) % 5 - 2
        return move.family[0] + "+" * amount + "-" * -amount


class Megaminx(PolyhedralPuzzle):
    id, name = "minx", "Megaminx"
    grammar_class = MegaminxGrammar
    generators = tuple(_NORMALS)
    face_letters = "UFRXYLDBTQPS"
    color_names = (
        *("white", "dark-green", "red", "dark-blue", "yellow", "purple"),
        *("grey", "light-green", "orange", "light-blue", "cream", "pink"),
    )

    @cached_property
    @override
    def geometry(self) -> Geometry:
        cuts = [Plane(normal, _CUT_HEIGHT) for normal in _NORMALS.values()]
        return Geometry(_NORMALS, cuts, _NET, up=(0, 0, -1))

    @cached_property
    @override
    def families(self) -> Mapping[str, LayerTurn]:
        turns = {face: LayerTurn(axis, _STEP, _CUT_HEIGHT) for face, axis in _NORMALS.items()}
        for family, face in _STATIONARY_FACES.items():
            turns[family] = LayerTurn(-_NORMALS[face], _STEP, -_CUT_HEIGHT)
        turns["y"] = LayerTurn(_NORMALS["U"], _STEP)
        return turns | {f"{face}v": LayerTurn(axis, _STEP) for face, axis in _NORMALS.items()}
