"""The part of notation that differs between puzzles."""

import re
from abc import ABC, abstractmethod

from cubewright.notation.nodes import MoveNode, format_amount
from cubewright.notation.scanner import Scanner


class Grammar[M: MoveNode](ABC):
    """A puzzle's move tokens, inversion and merging. The parser reads everything between moves."""

    # The letters that may follow a layer number, as R does in `3Rw`.
    layered_letters = ""
    # Matches at most once in each move, so that an oversized text is rejected before parsing.
    move_pattern: re.Pattern[str]

    @abstractmethod
    def read_move(self, scanner: Scanner) -> M | None:
        """Consume one move, or nothing. Called before the parser tries `(`, `[` or `/`."""

    def format_move(self, move: M) -> str:
        return move.family + format_amount(move.amount)

    def invert_move(self, move: M) -> M:
        return move.replace_amount(-move.amount)

    def moves_commute(self, first: M, second: M) -> bool:
        """Return whether simplification may swap the two moves."""
        return False

    def merge_moves(self, first: M, second: M) -> M | None:
        """Merge two moves of one family, or return None if they turn different layers."""
        if first.layers != second.layers:
            return None
        return second.replace_amount(first.amount + second.amount)

    def reduce_move(self, move: M) -> M | None:
        """Return the equivalent move with the smallest amount, or None for the identity."""
        return move if move.amount else None
