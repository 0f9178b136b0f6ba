"""Shorten a move sequence without changing its transformation."""

from collections.abc import Iterable

from cubewright.notation.grammar import Grammar
from cubewright.notation.nodes import MoveNode


def simplify_moves[M: MoveNode](moves: Iterable[M], grammar: Grammar[M]) -> list[M]:
    """Merge moves of the same layers, also across moves that commute with them."""
    result: list[M] = []
    for move in moves:
        index = earlier_index = len(result)
        while earlier_index:
            earlier = result[earlier_index := earlier_index - 1]
            if earlier.family == move.family and (merged := grammar.merge_moves(earlier, move)):
                del result[earlier_index]
                index, move = earlier_index, merged
                break
            if not grammar.moves_commute(earlier, move):
                break
        if reduced := grammar.reduce_move(move):
            result.insert(index, reduced)
    return result
