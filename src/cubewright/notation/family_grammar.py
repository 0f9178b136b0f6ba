"""The grammar of puzzles whose moves are a name and an amount, such as `U'`, `BR` or `F2'`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import override

from cubewright.notation.grammar import Grammar
from cubewright.notation.nodes import MoveNode
from cubewright.notation.scanner import AMOUNT_PATTERN, Scanner


class FamilyGrammar(Grammar[MoveNode]):
    """`orders` gives the number of turns of each family in a revolution. Longer names win."""

    def __init__(self, orders: Mapping[str, int], commuting: Iterable[tuple[str, str]]) -> None:
        self.orders = frozendict(orders)
        self._commuting = frozenset(commuting)
        families = "|".join(map(re.escape, sorted(orders, key=len, reverse=True)))
        self.move_pattern = re.compile(f"(?P<family>{families}){AMOUNT_PATTERN}")

    @override
    def read_move(self, scanner: Scanner) -> MoveNode | None:
        if not (match := scanner.consume_pattern(self.move_pattern)):
            return None
        span = scanner.get_span(*match.span())
        return MoveNode(match["family"], scanner.parse_amount(match), span=span)

    @override
    def moves_commute(self, first: MoveNode, second: MoveNode) -> bool:
        return (first.family, second.family) in self._commuting

    @override
    def reduce_move(self, move: MoveNode) -> MoveNode | None:
        order = self.orders[move.family]
        amount = (move.amount + (order - 1) // 2) % order - (order - 1) // 2
        return replace(move, amount=amount) if amount else None
