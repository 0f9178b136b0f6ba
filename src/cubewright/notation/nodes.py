"""The syntax tree of an algorithm. Groups and brackets are expanded only on demand."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from cubewright.notation.errors import Span


@dataclass(frozen=True)
class MoveNode:
    """A leaf. The grammar defines the families, and may subclass this to add fields.

    `layers` are the first and last layer that turn, counted inward from 1.
    """

    family: str
    amount: int = 1
    layers: tuple[int, int] = (1, 1)
    span: Span = field(default=(0, 0), compare=False, repr=False)

    def replace_amount(self, amount: int) -> Self:
        return replace(self, amount=amount)


@dataclass(frozen=True, slots=True)
class Group[M: MoveNode]:
    """`(A)`, repeated `amount` times; a negative amount repeats the inverse."""

    nodes: Nodes[M]
    amount: int = 1
    span: Span = field(default=(0, 0), compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Bracket[M: MoveNode]:
    """The commutator `[A, B]` or the conjugate `[A: B]`, repeated `amount` times."""

    first: Nodes[M]
    operator: Literal[",", ":"]
    second: Nodes[M]
    amount: int = 1
    span: Span = field(default=(0, 0), compare=False, repr=False)


type Node[M: MoveNode] = M | Group[M] | Bracket[M]
type Nodes[M: MoveNode] = tuple[Node[M], ...]


def format_amount(amount: int) -> str:
    return ("" if abs(amount) == 1 else str(abs(amount))) + "'" * (amount < 0)


def format_nodes[M: MoveNode](nodes: Nodes[M], format_move: Callable[[M], str]) -> str:
    return " ".join(
        [
            format_move(node)
            if isinstance(node, MoveNode)
            else _format_container(node, format_move)
            for node in nodes
        ]
    )


def _format_container[M: MoveNode](
    node: Group[M] | Bracket[M], format_move: Callable[[M], str]
) -> str:
    if isinstance(node, Group):
        return f"({format_nodes(node.nodes, format_move)}){format_amount(node.amount)}"
    first, second = format_nodes(node.first, format_move), format_nodes(node.second, format_move)
    return f"[{first}{node.operator} {second}]{format_amount(node.amount)}"


def invert_nodes[M: MoveNode](nodes: Nodes[M], invert_move: Callable[[M], M]) -> Nodes[M]:
    def invert_node(node: Node[M]) -> Node[M]:
        if isinstance(node, MoveNode):
            return invert_move(node)
        if isinstance(node, Group):
            return replace(node, amount=-node.amount)
        if node.operator == ",":
            return replace(node, first=node.second, second=node.first)
        return replace(node, second=invert_nodes(node.second, invert_move))

    return tuple(map(invert_node, reversed(nodes)))


def map_moves[M: MoveNode](nodes: Nodes[M], function: Callable[[M], M]) -> Nodes[M]:
    """Apply `function` to each leaf, and keep the groups and brackets."""

    def map_node(node: Node[M]) -> Node[M]:
        if isinstance(node, MoveNode):
            return function(node)
        if isinstance(node, Group):
            return replace(node, nodes=map_moves(node.nodes, function))
        first, second = map_moves(node.first, function), map_moves(node.second, function)
        return replace(node, first=first, second=second)

    return tuple(map(map_node, nodes))


def count_moves[M: MoveNode](nodes: Nodes[M]) -> int:
    """Return the length of the expansion, without expanding."""
    count = 0
    for node in nodes:
        if isinstance(node, MoveNode):
            count += 1
        elif isinstance(node, Group):
            count += abs(node.amount) * count_moves(node.nodes)
        else:
            second_count = (2 if node.operator == "," else 1) * count_moves(node.second)
            count += abs(node.amount) * (2 * count_moves(node.first) + second_count)
    return count


def expand_nodes[M: MoveNode](nodes: Nodes[M], invert_move: Callable[[M], M]) -> list[M]:
    moves: list[M] = []
    for node in nodes:
        if isinstance(node, MoveNode):
            moves.append(node)
        elif node.amount:
            if isinstance(node, Group):  # inverting the tree is cheaper than its expansion
                children = node.nodes if node.amount > 0 else invert_nodes(node.nodes, invert_move)
                body = expand_nodes(children, invert_move)
            else:
                first = expand_nodes(node.first, invert_move)
                second = expand_nodes(node.second, invert_move)
                undone = second + first if node.operator == "," else first
                body = first + second + _invert_moves(undone, invert_move)
                body = body if node.amount > 0 else _invert_moves(body, invert_move)
            moves += body * abs(node.amount)
    return moves


def _invert_moves[M: MoveNode](moves: list[M], invert_move: Callable[[M], M]) -> list[M]:
    # A long repeat holds few distinct objects, so each is inverted once.
    inverses = {key: invert_move(move) for key, move in {id(move): move for move in moves}.items()}
    return [inverses[id(move)] for move in reversed(moves)]
