"""An algorithm: a move sequence that applies to any cube with enough layers."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from operator import attrgetter
from typing import Self, cast, overload

from cubewright import notation
from cubewright.cube.geometry import Axis, Indices, check_axis
from cubewright.cube.grammar import CUBE_GRAMMAR, Lowercase, get_grammar
from cubewright.cube.moves import Move, convert_to_moves
from cubewright.cube.permutation_engine import (
    Permutation,
    PermutationEngine,
    get_permutation_engine,
)
from cubewright.cube.rotations import defer_rotations
from cubewright.cube.turns import Turn
from cubewright.errors import CubewrightError
from cubewright.i18n import Message
from cubewright.notation import Group, Nodes, NotationError, Span
from cubewright.puzzle.permutations import iter_cycles

_get_move_text = attrgetter("text")


class Alg:
    """An immutable sequence of moves, from notation, or from a list of texts, `Move`s and `Turn`s.

    `lowercase="inner"` reads `r` as old 4x4 sheets do: the second layer alone.
    Two algorithms are equal when they expand to the same moves.
    """

    __slots__ = ("_ambiguous_span", "_moves", "_nodes", "_source", "_tables")

    def __init__(
        self, moves: str | Iterable[Move | Turn | str] = "", *, lowercase: Lowercase = "wide"
    ) -> None:
        self._tables: dict[PermutationEngine, Permutation] = {}
        self._moves: tuple[Move, ...] | None = None
        self._source: str | None = None
        self._ambiguous_span: Span | None = None
        self._nodes: Nodes[Move]
        if isinstance(moves, str):
            self._source = moves
            self._nodes, self._ambiguous_span = notation.parse_alg(moves, get_grammar(lowercase))
            if set(map(type, self._nodes)) == {Move}:
                self._moves = cast(tuple[Move, ...], self._nodes)
            return
        expanded: list[Move] = []
        for item in moves:
            if type(item) is Move:
                expanded.append(item)
            elif isinstance(item, Turn):
                expanded += convert_to_moves(item)
            elif isinstance(item, str):
                expanded += Alg(item, lowercase=lowercase)
            else:
                raise CubewrightError(
                    "invalid_alg_item",
                    "an item of an Alg must be text, a Move or a Turn, got {value}",
                    value=repr(item),
                )
        self._nodes = self._moves = tuple(expanded)

    @classmethod
    def _from_nodes(cls, nodes: Nodes[Move]) -> Self:
        alg = cls(())
        alg._nodes, alg._moves = nodes, None
        return alg

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move in order, with groups and brackets expanded."""
        if self._moves is None:
            self._moves = tuple(notation.expand_nodes(self._nodes, Move.inverse))
        return self._moves

    def turns(self, size: int = 3) -> list[Turn]:
        """Return the turn that each move makes on a cube of `size`."""
        self._reject_ambiguity(size)
        get_turn = get_permutation_engine(size).get_turn
        turns = {move: self._convert_move(get_turn, move) for move in dict.fromkeys(self.moves)}
        return [turns[move] for move in self.moves]

    def permutation(self, size: int = 3) -> Indices:
        """Return the algorithm as an index array over facelets: `new = old[permutation]`."""
        engine = get_permutation_engine(size)
        return engine.get_origins(self.get_table(engine))

    def get_table(self, engine: PermutationEngine) -> Permutation:
        """Return the cached permutation, as the second argument of `engine.compose`."""
        try:
            return self._tables[engine]
        except KeyError:
            pass
        self._reject_ambiguity(engine.size)
        evaluate_move = partial(self._convert_move, engine.get_move_table)
        table = notation.evaluate_nodes(self._nodes, evaluate_move, engine.table_group)
        return self._tables.setdefault(engine, table)

    def order(self, size: int = 3) -> int:
        """Return the number of repeats after which a solved cube has its facelets back."""
        periods = []
        for cycle in iter_cycles(self.permutation(size).tolist()):
            colours = bytes(index // size**2 for index in cycle)
            periods.append((colours * 2).find(colours, 1))
        return math.lcm(*periods)

    def inverse(self) -> Self:
        return self._from_nodes(notation.invert_nodes(self._nodes, Move.inverse))

    def mirror(self, axis: Axis | str = Axis.X) -> Self:
        """Reflect the algorithm. The default axis swaps left and right."""
        mirror_move = partial(Move.mirror, axis=check_axis(axis))
        return self._from_nodes(notation.map_moves(self._nodes, mirror_move))

    def simplify(self, *, remove_rotations: bool = False) -> Self:
        """Merge and cancel moves. `remove_rotations` keeps those that set the final orientation."""
        moves = defer_rotations(self) if remove_rotations else self
        return type(self)(notation.simplify_moves(moves, CUBE_GRAMMAR))

    @property
    def htm(self) -> int:
        """The length in the half turn metric: a slice counts 2, a rotation 0."""
        return sum(move.htm_count for move in self)

    @property
    def qtm(self) -> int:
        """The length in the quarter turn metric."""
        return sum(move.htm_count * abs(move.amount) for move in self)

    @property
    def stm(self) -> int:
        """The length in the slice turn metric: any block of layers counts 1."""
        return sum(not move.is_rotation for move in self)

    @property
    def etm(self) -> int:
        """The length in the execution turn metric: rotations count too."""
        return len(self)

    def _reject_ambiguity(self, size: int) -> None:
        if self._source and self._ambiguous_span and size > 3:
            message = Message(
                "ambiguous_number", "this number could belong to either move: add a space"
            )
            raise NotationError(message, self._source, self._ambiguous_span)

    def _convert_move[T](self, convert: Callable[[Move], T], move: Move) -> T:
        """Call `convert`, and locate in the source text a move that does not fit the cube."""
        try:
            return convert(move)
        except CubewrightError as error:
            if self._source is None:
                raise
            raise NotationError(error.message, self._source, move.span) from None

    def __iter__(self) -> Iterator[Move]:
        return iter(self.moves)

    def __len__(self) -> int:
        return len(self.moves)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Move | Self:
        return type(self)(self.moves[index]) if isinstance(index, slice) else self.moves[index]

    def __add__(self, other: Alg | str | Move) -> Self:
        return self._from_nodes(self._nodes + as_alg(other)._nodes)

    def __radd__(self, other: str | Move) -> Self:
        return self._from_nodes(as_alg(other)._nodes + self._nodes)

    def __mul__(self, repeat_count: int) -> Self:
        nodes = (Group(self._nodes, repeat_count),)
        if error := notation.find_expansion_error(notation.count_moves(nodes)):
            raise CubewrightError(error)
        return self._from_nodes(nodes)

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return self.moves == other.moves if isinstance(other, Alg) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.moves)

    def __str__(self) -> str:
        if self._nodes is self._moves:  # no groups, as in every solution and scramble
            return " ".join([move.text for move in self.moves])
        return notation.format_nodes(self._nodes, _get_move_text)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f'Alg("{self}")'

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)


def as_alg(moves: Alg | str | Move | Turn) -> Alg:
    if isinstance(moves, Alg):
        return moves
    return Alg([moves] if isinstance(moves, Move | Turn) else moves)


@cache
def get_named_move(name: str) -> Move:
    """Return the move of one of a solver's move names. It is cached, so not for users' text."""
    [move] = Alg(name)
    return move
