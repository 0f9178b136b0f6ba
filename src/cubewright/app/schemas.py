"""Field types and models that several routes share."""

from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from cubewright.cube import SIZES, Alg
from cubewright.cube.facelets import looks_like_facelets
from cubewright.errors import CubewrightError
from cubewright.puzzle.definition import Puzzle
from cubewright.puzzle.polyhedral import PolyhedralPuzzle
from cubewright.puzzles import get_puzzle
from cubewright.puzzles.states import State, read_state
from cubewright.timer.models import ID_PATTERN, MAX_NAME

MAX_MOVES = 10_000
MAX_CUBE_SIZE = 7  # on the Cube page

Id = Annotated[str, StringConstraints(pattern=ID_PATTERN)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME)]
CubeSize = Annotated[int, Field(ge=SIZES[0], le=MAX_CUBE_SIZE)]
CubeText = Annotated[str, Field(max_length=50_000)]
ColourScheme = Annotated[str, Field(max_length=200, description="A colour scheme.")]
PuzzleId = Annotated[str | None, Field(max_length=20, description="A WCA id, instead of `size`.")]


class PuzzleInput(BaseModel):
    cube: CubeText = Field(description="Moves applied to a solved cube, or facelets.")
    size: CubeSize = 3
    colours: ColourScheme = "western"
    puzzle: PuzzleId = None

    def parse_state(self) -> State:
        size = self.size if self.puzzle is None or "size" in self.model_fields_set else None
        check_move_count(self.cube, size, self.puzzle)
        return read_state(self.cube, self.puzzle, size, self.colours)


def require_polyhedral(puzzle: Puzzle) -> PolyhedralPuzzle:
    if not isinstance(puzzle, PolyhedralPuzzle):
        raise CubewrightError(
            "no_3d_geometry", "the {puzzle} has only a flat picture", puzzle=puzzle.name
        )
    return puzzle


def check_move_count(cube: str, size: int | None, puzzle_id: str | None = None) -> None:
    """A few characters can repeat moves a million times, which takes seconds on a big cube."""
    if puzzle_id is None:
        count = 0 if looks_like_facelets(cube, size) else len(Alg(cube))
    else:
        puzzle = get_puzzle(puzzle_id)
        count = 0 if puzzle.is_pattern_text(cube) else len(puzzle.parse_alg(cube))
    if count > MAX_MOVES:
        raise CubewrightError(
            "setup_too_long",
            "a setup must have at most {maximum:,} moves, got {count:,}",
            maximum=MAX_MOVES,
            count=count,
        )
