"""Puzzles that are a cut polyhedron: their moves and orbits follow from the geometry."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import override

from cubewright.notation import MoveNode
from cubewright.notation.family_grammar import FamilyGrammar
from cubewright.puzzle.definition import Pattern, Puzzle
from cubewright.puzzle.facelet_text import is_facelet_text, parse_facelet_text
from cubewright.puzzle.geometry import Geometry, Indices, LayerTurn
from cubewright.puzzle.orbits import Orbit, find_orbits
from cubewright.puzzle.picture import Picture, create_net
from cubewright.puzzle.transformation import Transformation
from cubewright.puzzle.validation import PatternValidator


class PolyhedralPuzzle(Puzzle):
    grammar_class = FamilyGrammar

    def __init__(self) -> None:
        self._moves: dict[tuple[str, int], Transformation] = {}

    @property
    @abstractmethod
    def geometry(self) -> Geometry: ...

    @property
    @abstractmethod
    def families(self) -> Mapping[str, LayerTurn]:
        """What one clockwise step of each move family turns."""

    @cached_property
    def grammar(self) -> FamilyGrammar:  # type: ignore[override]
        orders = {name: round(math.tau / abs(turn.angle)) for name, turn in self.families.items()}
        steps = {name: self.geometry.get_turn_permutation(t) for name, t in self.families.items()}
        pairs = product(steps, repeat=2)
        commuting = [(a, b) for a, b in pairs if (steps[a][steps[b]] == steps[b][steps[a]]).all()]
        return self.grammar_class(orders, commuting)

    @property
    @override
    def colors(self) -> Indices:
        return self.geometry.faces

    @cached_property
    @override
    def orbits(self) -> tuple[Orbit, ...]:
        """Under the moves, and the rotations of the whole puzzle about their axes."""
        turns = [*self.families.values()]
        turns += [LayerTurn(turn.axis, turn.angle) for turn in turns]
        return find_orbits(self.geometry.pieces, [*map(self.geometry.get_turn_permutation, turns)])

    def get_layer_turn(self, move: MoveNode) -> LayerTurn:
        turn = self.families[move.family]
        return turn._replace(angle=turn.angle * move.amount)

    @override
    def get_move(self, move: MoveNode) -> Transformation:
        key = move.family, move.amount % self.grammar.orders[move.family]
        if key not in self._moves:
            turn = self.get_layer_turn(MoveNode(*key))
            self._moves[key] = Transformation(self.geometry.get_turn_permutation(turn))
        return self._moves[key]

    @cached_property
    def _validator(self) -> PatternValidator:
        return PatternValidator(self, self.geometry)

    @override
    def is_pattern_text(self, text: str) -> bool:
        return is_facelet_text(self, text, self.families)

    @override
    def parse_pattern(self, text: str) -> Pattern:
        return self._validator.create_pattern(parse_facelet_text(self, text))

    @override
    def normalize_orientation(self, pattern: Pattern) -> Pattern:
        rotation = self._validator.find_rotation(pattern.colors)
        return self.identify_pieces(self.geometry.face_rotations[rotation][pattern.colors])

    @cached_property
    def _net(self) -> Picture:
        return create_net(self.geometry)

    @override
    def get_picture(self, pattern: Pattern) -> Picture:
        return self._net._replace(colors=pattern.colors.tolist())
