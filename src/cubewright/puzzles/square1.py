"""The Square-1: two layers of twelve 30-degree wedges. A corner is two wedges, an edge one.

Wedges are numbered clockwise as seen from their own face: the top layer from the front end of the
cut, left half first, then the bottom layer, right half first. Facelet w is the cap of wedge w and
24 + w its side. The last two facelets are the front and back of the middle layer's right half.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import override

import numpy as np
from numpy.typing import ArrayLike

from cubewright.i18n import Message
from cubewright.notation import Grammar, MoveNode, NotationError, Scanner, normalize_text
from cubewright.notation.puzzle_alg import PuzzleAlg
from cubewright.puzzle.definition import Pattern, Puzzle
from cubewright.puzzle.errors import ImpossiblePatternError
from cubewright.puzzle.geometry import Indices
from cubewright.puzzle.orbits import Orbit
from cubewright.puzzle.picture import STICKER_INSET, Picture, convert_polar_points, inset_polygon
from cubewright.puzzle.transformation import Transformation

LAYER_SIZE, WEDGE_COUNT = 12, 24
SOLVED_WEDGES = "AA1BB2CC3DD45EE6FF7GG8HH"  # letters are corners, digits edges
MIDDLE_FACELET = 2 * WEDGE_COUNT
SLASH = MoveNode("/")
# A cut that starts at one of these wedges would pass through a corner.
IS_SECOND_HALF = np.array([SOLVED_WEDGES[i - 1] == name for i, name in enumerate(SOLVED_WEDGES)])

_HALF_WIDTH, _SIDE_SCALE = 1.5, 1.3  # in pictures
_CUT_RADIUS, _CORNER_RADIUS = _HALF_WIDTH / math.cos(math.radians(15)), _HALF_WIDTH * math.sqrt(2)

_PAIR = r"(?P<top>[-+]?[0-9]+)[ \t]*,[ \t]*(?P<bottom>[-+]?[0-9]+)"
_TURNS = re.compile(rf"\([ \t]*{_PAIR}[ \t]*\)"), re.compile(_PAIR)
_SLASH = re.compile(r"'?/(?!\*)'?")  # csTimer quotes the slash that leaves the cube shape
_STATE_TEXT = re.compile(r"(?=.*[A-H])(?P<wedges>[A-Z0-9]{8,})(?P<middle>[-/]?)")


@dataclass(frozen=True)
class LayerTurns(MoveNode):
    """`(amount, bottom)`: clockwise steps of the top layer and of the bottom layer."""

    bottom: int = 0


def reduce_steps(steps: int) -> int:
    """Return the equivalent amount from -5 to 6."""
    return (steps + 5) % LAYER_SIZE - 5


class Square1Grammar(Grammar[MoveNode]):
    move_pattern = re.compile(r"/|[0-9][ \t]*,")

    @override
    def read_move(self, scanner: Scanner) -> MoveNode | None:
        if match := scanner.consume_pattern(_SLASH):
            return replace(SLASH, span=scanner.get_span(*match.span()))
        for pattern in _TURNS:
            if match := scanner.consume_pattern(pattern):
                top, bottom = (scanner.parse_integer(steps, match) for steps in match.groups())
                return LayerTurns("UD", top, span=scanner.get_span(*match.span()), bottom=bottom)
        return None

    @override
    def format_move(self, move: MoveNode) -> str:
        return f"({move.amount},{move.bottom})" if isinstance(move, LayerTurns) else "/"

    @override
    def invert_move(self, move: MoveNode) -> MoveNode:
        if not isinstance(move, LayerTurns):
            return move
        return replace(move, amount=reduce_steps(-move.amount), bottom=reduce_steps(-move.bottom))

    @override
    def merge_moves(self, first: MoveNode, second: MoveNode) -> MoveNode | None:
        merged = super().merge_moves(first, second)
        if isinstance(first, LayerTurns) and isinstance(merged, LayerTurns):
            return replace(merged, bottom=first.bottom + merged.bottom)
        return merged

    @override
    def reduce_move(self, move: MoveNode) -> MoveNode | None:
        if not isinstance(move, LayerTurns):
            return replace(move, amount=1) if move.amount % 2 else None
        top, bottom = reduce_steps(move.amount), reduce_steps(move.bottom)
        return replace(move, amount=top, bottom=bottom) if top or bottom else None


def expand_wedges(wedges: ArrayLike, is_middle_flipped: bool) -> Indices:
    """Return the facelet permutation for a permutation of the wedges."""
    wedges = np.asarray(wedges)
    middle = MIDDLE_FACELET + is_middle_flipped, MIDDLE_FACELET + 1 - is_middle_flipped
    return np.concatenate([wedges, wedges + WEDGE_COUNT, middle])


def find_blocked_layers(origins: Indices) -> list[bool]:
    """Return, for the top and the bottom layer, whether a corner lies across the cut."""
    return list(IS_SECOND_HALF[origins[:WEDGE_COUNT:6]].reshape(2, 2).any(axis=1).tolist())


@cache
def _get_layer_turns(top: int, bottom: int) -> Transformation:
    layer = np.arange(LAYER_SIZE)
    wedges = np.concatenate([np.roll(layer, top), np.roll(layer, bottom) + LAYER_SIZE])
    return Transformation(expand_wedges(wedges, False))


_SLASH_TRANSFORMATION = Transformation(
    expand_wedges(np.arange(WEDGE_COUNT).reshape(4, 6)[[0, 2, 1, 3]].ravel(), True)
)


class Square1(Puzzle):
    id, name = "sq1", "Square-1"
    grammar = Square1Grammar()
    generators = ("(1,0)", "(0,1)", "/")
    face_letters = "UDFLBR"
    color_names = ("yellow", "white", "red", "blue", "orange", "green")

    @cached_property
    @override
    def colors(self) -> Indices:
        top_sides = ["FLBR"[(wedge + 2) // 3 % 4] for wedge in range(LAYER_SIZE)]
        bottom_sides = ["FRBL"[(wedge + 1) // 3 % 4] for wedge in range(LAYER_SIZE)]
        letters = [*"U" * LAYER_SIZE, *"D" * LAYER_SIZE, *top_sides, *bottom_sides, *"FB"]
        return np.array([*map(self.face_letters.index, letters)])

    @cached_property
    @override
    def orbits(self) -> tuple[Orbit, ...]:
        wedges = Orbit("wedges", np.arange(MIDDLE_FACELET).reshape(2, -1).T, 1)
        return wedges, Orbit("middle", MIDDLE_FACELET + np.arange(2)[None], 2)

    @cached_property
    @override
    def solved(self) -> Pattern:
        """Wedges of the same colours differ in shape, so none are identical."""
        return Pattern(self, np.arange(len(self.colors)))

    @override
    def is_solved(self, pattern: Pattern) -> bool:
        return pattern == self.solved

    @override
    def get_move(self, move: MoveNode) -> Transformation:
        if isinstance(move, LayerTurns):
            return _get_layer_turns(move.amount % LAYER_SIZE, move.bottom % LAYER_SIZE)
        return _SLASH_TRANSFORMATION

    @override
    def apply_alg(self, pattern: Pattern, alg: PuzzleAlg | str) -> Pattern:
        if not (isinstance(alg, PuzzleAlg) and alg.source and alg.grammar is self.grammar):
            alg = self.parse_alg(str(alg))
        origins = pattern.origins
        for move in alg:
            if move == SLASH and any(is_blocked := find_blocked_layers(origins)):
                message = (
                    Message("top_blocks_slash", "a corner of the top layer blocks this slash")
                    if is_blocked[0]
                    else Message(
                        "bottom_blocks_slash", "a corner of the bottom layer blocks this slash"
                    )
                )
                raise NotationError(message, alg.source, move.span)
            origins = origins[self.get_move(move).permutation]
        return Pattern(self, origins)

    @override
    def format_pattern(self, pattern: Pattern) -> str:
        """The piece at each wedge, then `-` for a square middle layer or `/` for a flipped one."""
        names = "".join(SOLVED_WEDGES[wedge] for wedge in pattern.origins[:WEDGE_COUNT].tolist())
        return names + "-/"[pattern.origins[MIDDLE_FACELET] - MIDDLE_FACELET]

    @override
    def is_pattern_text(self, text: str) -> bool:
        return _match_state_text(text) is not None

    @override
    def parse_pattern(self, text: str) -> Pattern:
        """Also reads the form that names each corner once. Every such arrangement is solvable."""
        if not (match := _match_state_text(text)):
            raise ImpossiblePatternError(
                "invalid_square1_text",
                "a Square-1 state names the corners A to H and the edges 1 to 8, as in {example}",
                example=str(self.solved),
            )
        names = match["wedges"]
        if len(names) <= len(set(SOLVED_WEDGES)):
            names = re.sub("[A-H]", r"\g<0>\g<0>", names)
        _check_wedge_counts(names)
        wedges = []
        for layer in (names[:LAYER_SIZE], names[LAYER_SIZE:]):
            for index, name in enumerate(layer):
                if name.isalpha() and name * 2 not in layer + layer[0]:
                    raise ImpossiblePatternError(
                        "split_square1_corner",
                        "the two wedges of corner {piece} must be adjacent in one layer",
                        piece=name,
                    )
                wedges.append(SOLVED_WEDGES.index(name) + (layer[index - 1] == name))
        return Pattern(self, expand_wedges(wedges, match["middle"] == "/"))

    @override
    def get_picture(self, pattern: Pattern) -> Picture:
        """The top from above with its front down, the bottom from below with its front up, and
        beneath them the middle layer from the front."""
        polygons, colors = [], []
        for index, wedge in enumerate(pattern.origins[:WEDGE_COUNT].tolist()):
            if IS_SECOND_HALF[wedge]:
                continue
            center, angle = ((-3, 0), 195) if index < LAYER_SIZE else ((3, 0), -15)
            middle_radii = [_CORNER_RADIUS] * SOLVED_WEDGES[wedge].isalpha()
            radii = _CUT_RADIUS, *middle_radii, _CUT_RADIUS
            rim = [(radius, angle + 30 * (index + step)) for step, radius in enumerate(radii)]
            polygons.append(convert_polar_points(center, [(0, 0), *rim]))
            colors.append(self.colors[wedge])
            for step, side in enumerate(pairwise(rim)):
                outer = [(_SIDE_SCALE * radius, direction) for radius, direction in side]
                # Same winding as the top sticker: overlapping opposite windings are not filled.
                polygons.append(convert_polar_points(center, [*outer, *side[::-1]]))
                colors.append(self.colors[WEDGE_COUNT + wedge + step])
        left, cut = -_HALF_WIDTH, -_HALF_WIDTH * math.tan(math.radians(15))
        right = -left if pattern.origins[MIDDLE_FACELET] == MIDDLE_FACELET else 2 * cut - left
        for start, end in ((left, cut), (cut, right)):
            polygons.append(np.array([(start, 3), (end, 3), (end, 3.6), (start, 3.6)]))
        colors += [self.colors[MIDDLE_FACELET], pattern.colors[MIDDLE_FACELET]]
        # Two bodies without area keep the bounding box the same for every shape.
        bounds = [np.full((3, 2), corner) for corner in ((-6, -3), (6, 3.7))]
        return Picture(
            [*(inset_polygon(polygon, -STICKER_INSET) for polygon in polygons), *bounds],
            [inset_polygon(polygon, 0.8 * STICKER_INSET) for polygon in polygons],
            [*map(int, colors)],
        )


def _match_state_text(text: str) -> re.Match[str] | None:
    return _STATE_TEXT.fullmatch("".join(normalize_text(text)[0].upper().split()))


def _check_wedge_counts(names: str) -> None:
    actual, expected = Counter(names), Counter(SOLVED_WEDGES)
    if unknown := sorted(actual.keys() - expected.keys()):
        raise ImpossiblePatternError(
            "unknown_square1_piece",
            "{piece} is not a Square-1 piece: the corners are A to H and the edges 1 to 8",
            piece=unknown[0],
        )
    for name in [*(actual - expected), *(expected - actual)]:
        raise ImpossiblePatternError(
            "wrong_square1_wedge_count",
            "piece {piece} must fill {expected} of the 24 wedges, but fills {actual}",
            piece=name,
            expected=expected[name],
            actual=actual[name],
        )
