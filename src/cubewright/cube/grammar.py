"""The move tokens of NxN cubes: SiGN, which includes WCA notation."""

import re
from typing import Literal, override

from cubewright.cube.geometry import FACES, get_face_axis
from cubewright.cube.moves import Move, describe_invalid_layer_prefix, normalize_amount
from cubewright.errors import CubewrightError
from cubewright.notation import AMOUNT_PATTERN, Grammar, Scanner

type Lowercase = Literal["wide", "inner"]

_MOVE = re.compile(
    r"(?:(?P<first>[0-9]+)(?:-(?P<last>[0-9]+))?)?"
    r"(?P<family>[URFDLB]w?|[urfdlbMESmesxyzXYZ])" + AMOUNT_PATTERN
)
_BRACKETED_ROTATION = re.compile(r"\[ *(?P<face>[urfdlb])" + AMOUNT_PATTERN + r" *\]")
_FAMILY_AXES = {family: Move(family).axis for family in FACES + "MESmesxyz"}


class CubeGrammar(Grammar[Move]):
    layered_letters = FACES + FACES.lower()
    move_pattern = re.compile(f"[{layered_letters}MESmexyzXYZ]")  # an s may end a time stamp

    def __init__(self, lowercase_layers: tuple[int, int]) -> None:
        self._lowercase_layers = lowercase_layers

    @override
    def read_move(self, scanner: Scanner) -> Move | None:
        start = scanner.offset
        if match := scanner.consume_pattern(_MOVE):
            family, layers = self._parse_family_and_layers(scanner, match)
            amount = scanner.parse_amount(match)
        elif match := scanner.consume_pattern(_BRACKETED_ROTATION):
            axis, side = get_face_axis(match["face"].upper())
            family, layers = "xyz"[axis], (1, 1)
            amount = side * scanner.parse_amount(match) * scanner.read_repeat_count()
        else:
            return None
        try:
            return Move(family, amount, layers, scanner.get_span(start, scanner.offset))
        except CubewrightError as error:
            scanner.raise_error(error.message, start, scanner.offset)

    def _parse_family_and_layers(
        self, scanner: Scanner, match: re.Match[str]
    ) -> tuple[str, tuple[int, int]]:
        token = match["family"]
        face = token[0].upper()
        if face not in FACES:
            if match["first"]:
                scanner.raise_error(describe_invalid_layer_prefix(token), *match.span())
            return token.lower() if face in "XYZ" else token, (1, 1)
        if not match["first"]:
            if token.islower():
                return face, self._lowercase_layers
            return face, (1, 1 if token == face else 2)
        first = scanner.parse_integer(match["first"], match)
        if match["last"]:
            return face, (first, scanner.parse_integer(match["last"], match))
        return face, (first if token == face else min(first, 1), first)

    @override
    def format_move(self, move: Move) -> str:
        return move.text

    @override
    def moves_commute(self, first: Move, second: Move) -> bool:
        return _FAMILY_AXES[first.family] == _FAMILY_AXES[second.family]

    @override
    def reduce_move(self, move: Move) -> Move | None:
        if move.amount in (1, -1, 2):
            return move
        amount = normalize_amount(move.amount)
        return move.replace_amount(amount) if amount else None


CUBE_GRAMMAR = CubeGrammar(lowercase_layers=(1, 2))
_GRAMMARS = {"wide": CUBE_GRAMMAR, "inner": CubeGrammar(lowercase_layers=(2, 2))}


def get_grammar(lowercase: Lowercase) -> CubeGrammar:
    if lowercase not in _GRAMMARS:
        raise CubewrightError(
            "invalid_lowercase",
            "lowercase must be 'wide' or 'inner', got {value!r}",
            value=lowercase,
        )
    return _GRAMMARS[lowercase]
