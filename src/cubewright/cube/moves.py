"""A cube move in notation, and its conversion to and from a `Turn` of a given size."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Self, override

from cubewright.cube.geometry import FACES, Axis, get_face_axis, get_face_on_axis, rotate_face
from cubewright.cube.turns import Turn
from cubewright.errors import CubewrightError
from cubewright.i18n import Message
from cubewright.notation import MoveNode, format_amount
from cubewright.notation.parser import describe_unknown_move

_SLICES, _INNER_BLOCKS, _ROTATIONS = "MES", "mes", "xyz"
# The face whose direction each family follows.
_REFERENCE_FACES = dict(
    zip(FACES + _SLICES + _INNER_BLOCKS + _ROTATIONS, FACES + "LDFLDFRUF", strict=True)
)
_AXIS_AND_SIDE = {family: get_face_axis(face) for family, face in _REFERENCE_FACES.items()}


@dataclass(frozen=True)
class Move(MoveNode):
    """A family (`U R F D L B`, `M E S`, `m e s` or `x y z`) and its clockwise quarter turns."""

    def __post_init__(self) -> None:
        first, last = self.layers
        if self.family not in _REFERENCE_FACES:
            raise CubewrightError(describe_unknown_move(repr(self.family)))
        if self.amount % 1:
            raise CubewrightError(
                "invalid_amount", "amount must be an integer, got {value}", value=self.amount
            )
        if self.family not in FACES and self.layers != (1, 1):
            raise CubewrightError(describe_invalid_layer_prefix(self.family))
        if first < 1:
            raise CubewrightError("layer_below_one", "layers are counted from 1")
        if last < first:
            raise CubewrightError(
                "reversed_layer_range",
                "the layer range {first}-{last} runs backwards",
                first=first,
                last=last,
            )

    @cached_property
    def text(self) -> str:
        first, last = self.layers
        if first == last:
            name = f"{first}{self.family}" if first > 1 else self.family
        elif first == 1:
            name = f"{last}{self.family}w" if last > 2 else f"{self.family}w"
        else:
            name = f"{first}-{last}{self.family}w"
        return name + format_amount(self.amount)

    def __str__(self) -> str:
        return self.text

    @property
    def axis(self) -> Axis:
        return _AXIS_AND_SIDE[self.family][0]

    @property
    def axis_amount(self) -> int:
        """The amount, clockwise as seen from the positive end of the axis."""
        return self.amount * _AXIS_AND_SIDE[self.family][1]

    @property
    def is_rotation(self) -> bool:
        return self.family in _ROTATIONS

    @property
    def htm_count(self) -> int:
        """The number of outer block turns that make this move."""
        if self.is_rotation:
            return 0
        return 1 if self.family in FACES and self.layers[0] == 1 else 2

    @override
    def replace_amount(self, amount: int) -> Self:
        """Several times as fast as `dataclasses.replace`."""
        return type(self)(self.family, amount, self.layers, self.span)

    def inverse(self) -> Self:
        return self.replace_amount(-self.amount)

    def mirror(self, axis: Axis) -> Self:
        """Reflect the move in the plane that swaps the two faces of `axis`."""
        if axis != self.axis:
            return self.inverse()
        if self.family not in FACES:
            return self
        opposite = get_face_on_axis(axis, -_AXIS_AND_SIDE[self.family][1])
        return type(self)(opposite, -self.amount, self.layers, self.span)

    def conjugate_by_rotation(self, axis: Axis, quarters: int) -> Self:
        """Return the move that turns the same pieces after the whole cube has rotated."""
        face = rotate_face(_REFERENCE_FACES[self.family], axis, quarters % 4)
        if self.family in FACES:
            return type(self)(face, self.amount, self.layers, self.span)
        new_axis, side = get_face_axis(face)
        kind = next(kind for kind in (_SLICES, _INNER_BLOCKS, _ROTATIONS) if self.family in kind)
        family = kind[new_axis]
        return type(self)(family, self.amount * side * _AXIS_AND_SIDE[family][1], span=self.span)

    def turn(self, size: int = 3) -> Turn:
        """Return the turn that the move makes on a cube of `size`."""
        first, last = self._get_layer_range(size)
        axis, side = _AXIS_AND_SIDE[self.family]
        inward = [side * self.amount * (first <= depth <= last) for depth in range(1, size + 1)]
        return Turn(axis, tuple(inward[::-side]))

    def _get_layer_range(self, size: int) -> tuple[int, int]:
        if self.family in FACES:
            first, last = self.layers
            if last <= size:
                return self.layers
            params = {"move": self.text, "layer": last, "size": size}
            if first == 1:
                raise CubewrightError(
                    "too_many_layers",
                    "{move} turns {layer} layers, but this cube has {size}",
                    **params,
                )
            raise CubewrightError(
                "layer_too_deep", "{move} turns layer {layer}, but this cube has {size}", **params
            )
        if self.is_rotation:
            return 1, size
        if size == 2:
            raise CubewrightError(
                "no_middle_layer", "{move} turns a middle layer, but a 2x2 has none", move=self.text
            )
        if self.family in _SLICES and size % 2:
            return (size + 1) // 2, (size + 1) // 2
        return 2, size - 1


def describe_invalid_layer_prefix(family: str) -> Message:
    return Message("invalid_layer_prefix", "{family} takes no layer number", family=family)


def convert_to_moves(turn: Turn) -> Iterator[Move]:
    """Yield one move for each block of adjacent layers that turn by the same amount."""
    start = 0
    for quarters, block in groupby(turn.quarters):
        stop = start + len(list(block))
        if quarters:
            yield _build_block_move(turn, start, stop, quarters)
        start = stop


def _build_block_move(turn: Turn, start: int, stop: int, quarters: int) -> Move:
    size, layers = turn.size, (1, 1)
    if (start, stop) == (0, size):
        family = _ROTATIONS[turn.axis]
    elif stop - start == 1 and start + stop == size:
        family = _SLICES[turn.axis]
    elif start + stop < size:
        family, layers = get_face_on_axis(turn.axis, -1), (start + 1, stop)
    else:
        family, layers = get_face_on_axis(turn.axis, 1), (size - stop + 1, size - start)
    return Move(family, normalize_amount(quarters * _AXIS_AND_SIDE[family][1]), layers)


def normalize_amount(amount: int) -> int:
    """Return the value among -1, 0, 1 and 2 that is congruent to `amount` modulo 4."""
    return (amount + 1) % 4 - 1
