"""One case of an algorithm set."""

import re
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from cubewright.cases.goal import get_goal
from cubewright.cube import DEFAULT_COLOURS, Alg, Colours, Cube
from cubewright.cube.rotations import find_rotations_to_bottom
from cubewright.errors import CubewrightError
from cubewright.i18n.names import translate_name

MAX_NOTATION_LENGTH = 300
MAX_ALGORITHM_MOVES = 60


@dataclass(frozen=True)
class Case:
    """The states that one algorithm takes to `goal`, with some AUF before and after it."""

    id: str  # "OLL 27" or "PLL T": stored with solves, so it never changes
    kind: str  # the id of the set that defines it
    name: str
    group: str
    notation: str  # the algorithm as cubers write it
    _: KW_ONLY
    goal: str  # the name of a mask
    size: int = 3
    alternatives: tuple[str, ...] = ()  # other algorithms for `cube`

    @property
    def short_id(self) -> str:
        """The id without its set: "27" or "T"."""
        return self.id.partition(" ")[2]

    @property
    def label(self) -> str:
        """The caption of its picture, in the current language: "27 Sune" or "T1 no swap"."""
        if self.kind == "oll":
            return f"{self.short_id} {self.name}"
        description = self.name.removeprefix(f"{self.short_id} ")
        return self.name.removesuffix(description) + translate_name(description)

    @property
    def subgroup(self) -> str | None:
        """The corner case of a ZBLL case, such as "T3"."""
        return self.short_id.rpartition("-")[0] or None

    @property
    def algorithms(self) -> tuple[str, ...]:
        return self.notation, *self.alternatives

    @cached_property
    def alg(self) -> Alg:
        """Solves `cube`, including the AUF, and leaves the centres where they were."""
        return Alg(self.notation)

    @cached_property
    def cube(self) -> Cube:
        return Cube(self.size).apply(self.alg.inverse())

    def with_white_down(self, colours: Colours | str = DEFAULT_COLOURS) -> Cube:
        """Return the case on a cube that is oriented as in a solve."""
        rotations = find_rotations_to_bottom(Colours.read(colours).white_face)
        return Cube(self.size).apply(Alg(rotations)).apply(self.alg.inverse())

    def align_algorithm(self, moves: str, cube: Cube | None = None) -> str:
        """Return `moves` with the AUFs that solve `cube`, by default the case as it is pictured.

        Raise if they do not solve the case from any side.
        """
        notation = format_algorithm(_parse_algorithm(moves))
        aligned = get_goal(self.goal, self.size).align_algorithm(cube or self.cube, notation)
        if aligned is None:
            raise CubewrightError(
                "algorithm_does_not_solve_case",
                "{moves!r} does not solve {case}, with any turn of U before and after it",
                moves=notation,
                case=self.id,
            )
        return aligned


def format_algorithm(alg: Alg) -> str:
    """Write wide turns in lower case, as algorithm sheets do."""
    return re.sub(r"\b([URFDLB])w", lambda match: match[1].lower(), str(alg))


def _parse_algorithm(moves: str) -> Alg:
    if len(moves) > MAX_NOTATION_LENGTH or len(alg := Alg(moves)) > MAX_ALGORITHM_MOVES:
        raise CubewrightError(
            "algorithm_too_long",
            "an algorithm must have at most {max_moves} moves and {max_length} characters",
            max_moves=MAX_ALGORITHM_MOVES,
            max_length=MAX_NOTATION_LENGTH,
        )
    return alg
