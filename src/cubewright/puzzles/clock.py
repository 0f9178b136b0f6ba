"""Rubik's Clock: nine dials on each side, in rows as seen from that side, the front first.

Facelet 12 * dial + hour is one hour mark of a dial. The hand is the facelet solved at 12 o'clock.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import override

import numpy as np

from cubewright.notation import Grammar, MoveNode, Scanner, normalize_text
from cubewright.puzzle.definition import Pattern, Puzzle
from cubewright.puzzle.errors import ImpossiblePatternError
from cubewright.puzzle.geometry import Indices, Points
from cubewright.puzzle.orbits import Orbit
from cubewright.puzzle.picture import Picture, convert_polar_points, create_circle
from cubewright.puzzle.transformation import Transformation

HOUR_COUNT, SIDE_SIZE = 12, 9
FLIP = MoveNode("y")
# The pins that each family raises, named after the corner dial beside them.
_PINS = frozendict(UR=(0, 2), DR=(2, 2), DL=(2, 0), UL=(0, 0))
_RAISED_PINS = frozendict(
    {pin: (pin,) for pin in _PINS}
    | {side: tuple(pin for pin in _PINS if side in pin) for side in "URDL"},
    ALL=tuple(_PINS),
)
TURN_FAMILIES = tuple(_RAISED_PINS)
# These turns, after those of the front and `y2`, reach each of the 12^14 states in exactly one way.
BACK_FAMILIES = ("U", "R", "D", "L", "ALL")

# Polygons in polar coordinates. The rim has a point at each hour.
_DIAL_RIM = tuple((0.6 if angle % 30 else 0.71, angle) for angle in range(0, 360, 10))
_HAND = (0.62, 0), (0.14, 90), (0.14, 150), (0.14, 210), (0.14, 270)
_TOP_MARKER = (0.26, 0), (0.26, 120), (0.26, 240)

_SIDE_NAMES = ("dark", "light")
_MOVE = re.compile(
    rf"(?P<family>{'|'.join(TURN_FAMILIES)})(?P<hours>[0-9]+)(?P<sign>[-+])"
    rf"|(?P<pin>{'|'.join(_PINS)})\b|y2'?"
)
_STATE_TEXT = re.compile(
    r"\s*+(?:(?P<side>dark|light)\s*:)?[0-9\s,/]*[0-9][\s,/]*(?:(?!(?P=side))(?:dark|light)\s*:[0-9\s,]*)?"
)


class ClockGrammar(Grammar[MoveNode]):
    """A bare pin name, as old scrambles end with, is a move of the family `pin UR`: no turn."""

    move_pattern = _MOVE

    @override
    def read_move(self, scanner: Scanner) -> MoveNode | None:
        if not (match := scanner.consume_pattern(_MOVE)):
            return None
        span = scanner.get_span(*match.span())
        if not match["family"]:
            return MoveNode(f"pin {match['pin']}" if match["pin"] else FLIP.family, span=span)
        hours = scanner.parse_integer(match["hours"], match)
        return MoveNode(match["family"], hours if match["sign"] == "+" else -hours, span=span)

    @override
    def format_move(self, move: MoveNode) -> str:
        if move.family in _RAISED_PINS:
            return f"{move.family}{abs(move.amount)}{'-' if move.amount < 0 else '+'}"
        return "y2" if move.family == FLIP.family else move.family.removeprefix("pin ")

    @override
    def invert_move(self, move: MoveNode) -> MoveNode:
        if move.family not in _RAISED_PINS:
            return move
        return replace(move, amount=reduce_hours(-move.amount))

    @override
    def moves_commute(self, first: MoveNode, second: MoveNode) -> bool:
        return FLIP.family not in (first.family, second.family)

    @override
    def reduce_move(self, move: MoveNode) -> MoveNode | None:
        if move.family in _RAISED_PINS:
            amount = reduce_hours(move.amount)
        else:
            amount = move.amount % 2 if move.family == FLIP.family else 0
        return replace(move, amount=amount) if amount else None


def reduce_hours(hours: int) -> int:
    """Return the equivalent amount from -5 to 6."""
    return (hours + 5) % HOUR_COUNT - 5


@cache
def get_dial_steps(family: str) -> Indices:
    """Return the hours that `family`1+ adds to each dial."""
    steps = np.zeros((2, 3, 3), np.intp)
    for row, column in map(_PINS.__getitem__, _RAISED_PINS[family]):
        steps[0, row // 2 : row // 2 + 2, column // 2 : column // 2 + 2] = 1
        steps[1, row, 2 - column] = -1
    return steps.ravel()


def _compute_origins(hours: Sequence[int] | Indices, is_flipped: bool) -> Indices:
    dials = np.roll(np.arange(2 * SIDE_SIZE), SIDE_SIZE * is_flipped)
    marks = (np.arange(HOUR_COUNT) - np.asarray(hours)[:, None]) % HOUR_COUNT
    return np.ravel(HOUR_COUNT * dials[:, None] + marks)


class Clock(Puzzle):
    id, name = "clock", "Clock"
    grammar = ClockGrammar()
    generators = (*(f"{family}1+" for family in TURN_FAMILIES), "y2")
    face_letters = "DLH"  # the dark side, the light side and the hands
    color_names = ("dark-blue", "light-blue", "red", "white")

    @cached_property
    @override
    def colors(self) -> Indices:
        colors = np.arange(2).repeat(SIDE_SIZE * HOUR_COUNT)
        colors[::HOUR_COUNT] = self.face_letters.index("H")
        return colors

    @cached_property
    @override
    def orbits(self) -> tuple[Orbit, ...]:
        return (Orbit("dials", np.arange(len(self.colors)).reshape(-1, HOUR_COUNT), HOUR_COUNT),)

    @cached_property
    @override
    def solved(self) -> Pattern:
        return self.create_pattern([0] * 2 * SIDE_SIZE)

    def create_pattern(self, hours: Sequence[int], is_flipped: bool = False) -> Pattern:
        """`hours` are those of the front dials, then the back. They are not checked."""
        return Pattern(self, _compute_origins(hours, is_flipped))

    @override
    def get_move(self, move: MoveNode) -> Transformation:
        hours = np.zeros(2 * SIDE_SIZE, np.intp)
        if move.family in _RAISED_PINS:
            hours = move.amount * get_dial_steps(move.family)
        return Transformation(_compute_origins(hours, move.family == FLIP.family))

    @override
    def is_solved(self, pattern: Pattern) -> bool:
        return not get_hours(pattern).any()

    @override
    def format_pattern(self, pattern: Pattern) -> str:
        """The colour and the hours of the side in front, then those of the other side."""
        sides = zip(_get_side_indices(pattern), get_hours(pattern).reshape(2, -1), strict=True)
        return "/".join(
            f"{_SIDE_NAMES[side]}:{','.join(str(hour or HOUR_COUNT) for hour in hours)}"
            for side, hours in sides
        )

    @override
    def is_pattern_text(self, text: str) -> bool:
        return _STATE_TEXT.fullmatch(normalize_text(text)[0].lower()) is not None

    @override
    def parse_pattern(self, text: str) -> Pattern:
        """The side names are optional, and spaces may separate the hours."""
        match = _STATE_TEXT.fullmatch(normalize_text(text)[0].lower())
        numbers = re.findall("[0-9]+", match[0]) if match else []
        if not match or len(numbers) != 2 * SIDE_SIZE:
            raise ImpossiblePatternError(
                "invalid_clock_text",
                "a Clock state lists the hours of 18 dials, as in {example}",
                example=str(self.solved),
            )
        for number in numbers:
            if len(number) > 2 or int(number) > HOUR_COUNT:
                raise ImpossiblePatternError(
                    "invalid_clock_hour",
                    "a dial's hour must be between 0 and 12, got {value}",
                    value=number[:20],
                )
        hours = [*map(int, numbers)]
        for pin, (row, column) in _PINS.items():
            front, back = hours[3 * row + column], hours[SIDE_SIZE + 3 * row + 2 - column]
            if (front + back) % HOUR_COUNT:
                raise ImpossiblePatternError(
                    "clock_corner_mismatch",
                    "the {corner} dial shows {front}, so the dial on the same wheel behind it"
                    " must show {expected}, not {actual}",
                    corner=pin,
                    front=front,
                    expected=-front % HOUR_COUNT or HOUR_COUNT,
                    actual=back,
                )
        return self.create_pattern(hours, match["side"] == _SIDE_NAMES[1])

    @override
    def get_picture(self, pattern: Pattern) -> Picture:
        """The front on the left and the back on the right, each with 12 at the top."""
        red, white = map(self.color_names.index, ("red", "white"))
        bodies, stickers = [], list[tuple[Points, int]]()
        sides = zip(_get_side_indices(pattern), get_hours(pattern).reshape(2, -1), strict=True)
        for x, (side_color, hours) in zip((-3.2, 3.2), sides, strict=True):
            bodies.append(create_circle((x, 0), 3.05, 48))
            stickers.append((create_circle((x, 0), 3, 48), side_color))
            stickers.append((convert_polar_points((x, -2.55), _TOP_MARKER), red))
            for dial, hour in enumerate(hours.tolist()):
                center = x + 1.5 * (dial % 3 - 1), 1.5 * (dial // 3 - 1)
                hand = [(radius, angle + 30 * hour) for radius, angle in _HAND]
                stickers.append((convert_polar_points(center, _DIAL_RIM), white))
                stickers.append((convert_polar_points(center, hand), red))
        return Picture(bodies, [each[0] for each in stickers], [each[1] for each in stickers])


def get_hours(pattern: Pattern) -> Indices:
    """Return the hour of each dial, from 0 to 11."""
    return -pattern.origins[::HOUR_COUNT] % HOUR_COUNT


def _get_side_indices(pattern: Pattern) -> tuple[int, int]:
    return (0, 1) if pattern.origins[0] < HOUR_COUNT else (1, 0)
