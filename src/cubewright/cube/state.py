"""A cube state: a facelet permutation, and its other representations."""

from collections.abc import Iterable
from functools import cache, reduce
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from cubewright.cube.alg import Alg, as_alg
from cubewright.cube.colours import DEFAULT_COLOURS, Colours
from cubewright.cube.cubies import Cubie, read_cubies, write_cubies
from cubewright.cube.errors import SizeError
from cubewright.cube.facelets import format_facelet_array, looks_like_facelets, read_facelets
from cubewright.cube.geometry import FACES, Indices, check_size, get_cubie_facelets
from cubewright.cube.moves import Move
from cubewright.cube.permutation_engine import (
    NotSingleMoveError,
    Permutation,
    PermutationEngine,
    get_permutation_engine,
)
from cubewright.cube.pieces import Pieces, compute_destinations, read_pieces
from cubewright.cube.turns import Turn
from cubewright.cube.validation import validate_pieces
from cubewright.errors import CubewrightError
from cubewright.notation import MAX_EXPANDED_MOVES
from cubewright.runtime import notebook

type _FaceletKey = tuple[str, frozenset[str]]

_FACE_INDICES = bytes.maketrans(FACES.encode(), bytes(range(6)))
_allocate_object = object.__new__


class Cube:
    """An immutable, solvable cube of size 2 to 33. `Cube(size)` is the solved one.

    Cubes are equal when their facelets are.
    """

    __slots__ = ("_engine", "_facelets", "_has_origins", "_permutation", "_pieces")
    _engine: PermutationEngine
    _permutation: Permutation
    _has_origins: bool  # False if `_permutation` assigns facelets of one colour arbitrarily
    _facelets: str  # set on first use
    _pieces: Pieces  # set on first use

    def __init__(self, size: int = 3) -> None:
        self._engine = get_permutation_engine(size)
        self._permutation = self._engine.identity
        self._has_origins = True

    @classmethod
    def from_facelets(
        cls,
        text: str | NDArray[Any],
        size: int | None = None,
        colours: Colours | str = DEFAULT_COLOURS,
    ) -> Self:
        """Read face or colour letters in the order U R F D L B, or an array of 0 to 5 for these."""
        text = text if isinstance(text, str) else format_facelet_array(text)
        size = None if size is None else check_size(size)
        facelets, size, pieces = read_facelets(text, size, Colours.read(colours))
        faces = np.frombuffer(facelets.encode().translate(_FACE_INDICES), np.uint8)
        cube = cls(size)
        cube._permutation = cube._engine.pack_permutation(faces.argsort(kind="stable"))
        cube._facelets, cube._pieces, cube._has_origins = facelets, pieces, False
        return cube

    @classmethod
    def from_pieces(cls, pieces: Pieces) -> Self:
        """Build a 3x3 from its corners and edges, or a 2x2 from corners alone."""
        cube = cls(3 if len(pieces.edge_permutation) else 2)
        cube._pieces = validate_pieces(pieces, cube.size)
        cube._permutation = bytes(compute_destinations(cube._pieces, cube.size))
        return cube

    @classmethod
    def from_cubies(cls, cubies: Iterable[Cubie], colours: Colours | str = DEFAULT_COLOURS) -> Self:
        """Build a 3x3 from its 26 cubies, in any order."""
        return cls.from_facelets(write_cubies(cubies, Colours.read(colours)), 3, colours)

    @classmethod
    def read(
        cls, text: str, size: int | None = None, colours: Colours | str = DEFAULT_COLOURS
    ) -> Self:
        """Read facelets, or moves applied to a solved cube (a 3x3 unless `size` is given)."""
        if looks_like_facelets(text, size):
            return cls.from_facelets(text, size, colours)
        return cls(3 if size is None else size).apply(text)

    def apply(self, moves: Alg | str | Move | Turn) -> Self:
        """Return the cube after `moves`."""
        cube = _allocate_object(type(self))
        cube._engine = engine = self._engine
        cube._has_origins = self._has_origins
        if type(moves) is not Alg:
            if type(moves) is str and len(moves) <= MAX_EXPANDED_MOVES:
                try:
                    tables = map(engine.get_token_table, moves.split())
                    cube._permutation = reduce(engine.compose, tables, self._permutation)
                    return cube
                except NotSingleMoveError, CubewrightError:
                    pass  # the parser reads the whole text, and locates any error
            if isinstance(moves, Turn) and moves.size != engine.size:
                raise CubewrightError(
                    "turn_size_mismatch",
                    "this turn has {turn_size} layers, and the cube {size}",
                    turn_size=moves.size,
                    size=engine.size,
                )
            moves = as_alg(moves)
        cube._permutation = engine.compose(self._permutation, moves.get_table(engine))
        return cube

    @property
    def size(self) -> int:
        return self._engine.size

    @property
    def facelets(self) -> str:
        """The face that each facelet belongs to, for the faces U R F D L B, row by row."""
        try:
            return self._facelets
        except AttributeError:
            self._facelets = self._engine.format_facelets(self._permutation)
            return self._facelets

    @property
    def is_solved(self) -> bool:
        """Whether each face has one colour, in any orientation."""
        facelets, area = self.facelets, self.size**2
        return facelets == "".join(face * area for face in facelets[::area])

    @property
    def pieces(self) -> Pieces:
        """The permutation and orientation of the corners and (on an odd cube) middle edges."""
        try:
            return self._pieces
        except AttributeError:
            self._pieces = read_pieces(self.facelets, self.size)
            return self._pieces

    @property
    def origins(self) -> Indices:
        """For each facelet, its index on the solved cube."""
        if self._has_origins:
            return self._engine.get_origins(self._permutation)
        if self.size > 3:
            raise CubewrightError(
                "unknown_origins",
                "from the 4x4 up some stickers look alike, so facelets do not say where each"
                " one started: give the moves instead",
            )
        indices = _get_solved_indices(self.size)
        return np.array([indices[key] for key in _get_facelet_keys(self)], np.intp)

    def labels(self, colours: Colours | str = DEFAULT_COLOURS) -> list[str]:
        """Return each facelet's colour and solved position, from W1 to B9 on a 3x3."""
        letters, area = Colours.read(colours).letters, self.size**2
        return [f"{letters[index // area]}{index % area + 1}" for index in self.origins.tolist()]

    def cubies(self, colours: Colours | str = DEFAULT_COLOURS) -> list[Cubie]:
        """Return the visible cubies by position: x varies fastest, then y, then z."""
        return read_cubies(self.facelets, self.size, Colours.read(colours))

    def __eq__(self, other: object) -> bool:
        return self.facelets == other.facelets if isinstance(other, Cube) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.facelets)

    def __str__(self) -> str:
        return self.facelets

    def __repr__(self) -> str:
        if self == Cube(self.size):
            return f"Cube({self.size})"
        return f'Cube.from_facelets("{self.facelets}")'

    def _repr_svg_(self) -> str:
        return notebook.render_svg(self)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.size, self._permutation, self._has_origins

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        size, self._permutation, self._has_origins = state
        self._engine = get_permutation_engine(size)


def as_cube(
    cube: Cube | Alg | str | NDArray[Any],
    size: int | None = None,
    colours: Colours | str = DEFAULT_COLOURS,
) -> Cube:
    """Convert facelets, or moves applied to a solved cube, to a `Cube`."""
    if isinstance(cube, Cube):
        return cube
    if isinstance(cube, str):
        return Cube.read(cube, size, colours)
    if isinstance(cube, np.ndarray):
        return Cube.from_facelets(cube, size)
    if not isinstance(cube, Alg):
        raise CubewrightError(
            "invalid_cube_type",
            "cube must be a Cube, an Alg or text, got {type}",
            type=type(cube).__name__,
        )
    return Cube(3 if size is None else size).apply(cube)


def as_3x3(cube: Cube | Alg | str, colours: Colours | str = DEFAULT_COLOURS) -> Cube:
    cube = as_cube(cube, None, colours)
    if cube.size != 3:
        raise SizeError(
            "requires_3x3",
            "methods and cases are for the 3x3, and this is a {size}x{size}",
            size=cube.size,
        )
    return cube


def _get_facelet_keys(cube: Cube) -> list[_FaceletKey]:
    """Return each facelet's colour with its cubie's colours, which is unique up to the 3x3."""
    facelets = cube.facelets
    keys = {
        index: (facelets[index], frozenset(facelets[other] for other in indices))
        for indices in get_cubie_facelets(cube.size).values()
        for index in indices
    }
    return [keys[index] for index in range(len(facelets))]


@cache
def _get_solved_indices(size: int) -> dict[_FaceletKey, int]:
    return {key: index for index, key in enumerate(_get_facelet_keys(Cube(size)))}
