"""A recursive-descent parser for sequences, groups, brackets and comments."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, NoReturn

from cubewright.errors import CubewrightError
from cubewright.i18n import Message
from cubewright.notation.errors import Span
from cubewright.notation.grammar import Grammar
from cubewright.notation.nodes import (
    Bracket,
    Group,
    MoveNode,
    Node,
    Nodes,
    count_moves,
    format_nodes,
)
from cubewright.notation.scanner import Scanner

MAX_CHARACTERS = 5_000_000
MAX_EXPANDED_MOVES = 1_000_000
MAX_DEPTH = 50

_IGNORED = re.compile(
    r"[\s.]*+(?:(?://[^\n\r]*|/\*.*?\*/|@[0-9]+(?:\.[0-9]+)?s)[\s.]*+)*+", re.DOTALL
)
_COMMENT = re.compile(r"//[^\n\r]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
# The length that solvers print after a solution: `(20f)`, `(18f*)`, `(20f, 28q)`.
_LENGTH_ANNOTATION = re.compile(
    r"\( *(?P<count>[0-9]{1,9})(?P<metrics>[fhqs]\*?(?:, *[0-9]+[fhqs]\*?)*) *\)(?![0-9'i*])"
)
_WORD = re.compile(r"[^\s()\[\],]*")
_OPERAND_TERMINATORS = ")],:/"


class ParseResult[M: MoveNode](NamedTuple):
    nodes: Nodes[M]
    # The first number that could be an amount or the next move's layer count, as in `y3Rw`.
    ambiguous_span: Span | None


def parse_alg[M: MoveNode](text: str, grammar: Grammar[M]) -> ParseResult[M]:
    if len(text) > MAX_CHARACTERS:
        raise CubewrightError(
            "alg_text_too_long",
            "an algorithm's text is at most {maximum:,} characters long",
            maximum=MAX_CHARACTERS,
        )
    if len(text) > MAX_EXPANDED_MOVES:
        uncommented = _COMMENT.sub("", text)
        if grammar.move_pattern.subn("", uncommented)[1] > MAX_EXPANDED_MOVES:
            raise CubewrightError(
                "alg_too_long",
                "an algorithm has at most {maximum:,} moves",
                maximum=MAX_EXPANDED_MOVES,
            )
    return _Parser(text, grammar).parse_all()


def find_expansion_error(move_count: int) -> Message | None:
    if move_count <= MAX_EXPANDED_MOVES:
        return None
    return Message(
        "expansion_too_long",
        "this expands to more than {maximum:,} moves",
        maximum=MAX_EXPANDED_MOVES,
    )


class _Parser[M: MoveNode](Scanner):
    def __init__(self, source: str, grammar: Grammar[M]) -> None:
        super().__init__(source, grammar.layered_letters)
        self._grammar = grammar
        self._depth = 0

    def parse_all(self) -> ParseResult[M]:
        nodes = self._parse_sequence(")]")
        if bracket := self.peek_character():
            message = Message("unopened_bracket", "this {bracket} closes nothing", bracket=bracket)
            self.raise_error(message, self.offset, self.offset + 1)
        if error := find_expansion_error(count_moves(nodes)):
            self.raise_error(error, 0, self.offset)
        return ParseResult(nodes, self.ambiguous_span)

    def _parse_sequence(self, terminators: str) -> Nodes[M]:
        nodes: list[Node[M]] = []
        line_start = annotated_count = 0  # indices into `nodes`
        commas: dict[int, int] = {}  # on this line: the next node's index -> the comma's offset
        while True:
            ignored = self.consume_pattern(_IGNORED)
            if ignored and (gap := ignored[0]) != " " and ("\n" in gap or "\r" in gap):
                self._reject_lone_comma(nodes, line_start, commas)
                line_start, commas = len(nodes), {}
            if move := self._grammar.read_move(self):
                nodes.append(move)
                continue
            character = self.peek_character()
            if character in terminators and not self.text.startswith("/*", self.offset):
                self._reject_lone_comma(nodes, line_start, commas)  # "" is in every string
                return tuple(nodes)
            if character == ",":
                commas[len(nodes)] = self.offset
                self.offset += 1
            elif match := self.consume_pattern(_LENGTH_ANNOTATION):
                starts = annotated_count, max(annotated_count, line_start)
                self._check_annotation(match, [tuple(nodes[start:]) for start in starts])
                annotated_count = len(nodes)
            elif character in "([":
                nodes.append(self._parse_container())
            else:
                self._reject_word()

    def _parse_container(self) -> Node[M]:
        start, opener = self.offset, self.peek_character()
        with self._enter_container():
            self.offset += 1
            node = (
                Group(self._parse_sequence(")]")) if opener == "(" else self._parse_bracket(start)
            )
        if self.peek_character() != (")" if opener == "(" else "]"):
            self._reject_unclosed(start)
        self.offset += 1
        amount = self.read_repeat_count()
        return replace(node, amount=amount, span=self.get_span(start, self.offset))

    def _parse_bracket(self, start: int, first: Nodes[M] | None = None) -> Bracket[M] | Group[M]:
        first = self._parse_sequence(_OPERAND_TERMINATORS) if first is None else first
        operator = self.peek_character()
        if operator == "]":
            message = Message(
                "missing_operator", "square brackets need a comma, [A, B], or a colon, [A: B]"
            )
            self.raise_error(message, start, self.offset)
        if operator not in (",", ":", "/"):
            self._reject_unclosed(start)
        operator_offset = self.offset
        self.offset += 1
        second = self._parse_sequence(_OPERAND_TERMINATORS)
        if self.peek_character() in (",", ":", "/"):
            if operator != ":":
                message = Message("extra_operand", "a commutator has only two parts")
                self.raise_error(message, self.offset, self.offset + 1)
            with self._enter_container():  # [A: B, C] is short for [A: [B, C]]
                second = (self._parse_bracket(start, second),)
        if operator == "/":
            return self._build_slash_commutator(first, second, operator_offset)
        return Bracket(first, "," if operator == "," else ":", second)

    def _build_slash_commutator(self, first: Nodes[M], second: Nodes[M], offset: int) -> Group[M]:
        """`[A/B]` is `A B A2 B' A`."""
        move = first[0] if len(first) == 1 else None
        if not isinstance(move, MoveNode) or abs(move.amount) != 1:
            message = Message("invalid_slash", "in [A/B], A must be a single quarter turn")
            self.raise_error(message, offset, offset + 1)
        square = replace(move, amount=2 * move.amount)  # the identity for a Clock's y2
        conjugate = Bracket(second, ":", (square,) if self._grammar.reduce_move(square) else ())
        return Group((move, conjugate, move))

    @contextmanager
    def _enter_container(self) -> Iterator[None]:
        if self._depth == MAX_DEPTH:
            message = Message(
                "nesting_too_deep", "brackets nest at most {maximum} deep", maximum=MAX_DEPTH
            )
            self.raise_error(message, self.offset, self.offset + 1)
        self._depth += 1
        yield
        self._depth -= 1

    def _check_annotation(self, match: re.Match[str], sequences: list[Nodes[M]]) -> None:
        """`(2f)` is also a wide move in a group: it is a length only if it counts a sequence."""
        if match["metrics"] == "f" and int(match["count"]) not in map(count_moves, sequences):
            message = Message(
                "ambiguous_length",
                "({count}f) could be a solution's length or a move, and {actual} moves precede it:"
                " delete it, or write the move as {count}Fw",
                count=match["count"],
                actual=count_moves(sequences[0]),
            )
            self.raise_error(message, *match.span())

    def _reject_lone_comma(self, nodes: list[Node[M]], start: int, commas: dict[int, int]) -> None:
        """Blindfold sheets write the commutator `[R U R', D]` without its brackets."""
        separators = [index for index in commas if start < index < len(nodes)]
        if len(separators) != 1:
            return
        [index] = separators
        operands = tuple(nodes[start:index]), tuple(nodes[index:])
        if max(map(count_moves, operands)) > 1:
            first, second = (
                textwrap.shorten(format_nodes(operand, self._grammar.format_move)[:99], 60)
                for operand in operands
            )
            message = Message(
                "ambiguous_comma",
                "this comma has two readings: write [{first}, {second}] for the commutator,"
                " or {first} {second} for the plain sequence",
                first=first,
                second=second,
            )
            self.raise_error(message, commas[index], commas[index] + 1)

    def _reject_unclosed(self, start: int) -> NoReturn:
        message = Message(
            "unclosed_bracket", "this {bracket} is never closed", bracket=self.text[start]
        )
        self.raise_error(message, start, start + 1)

    def _reject_word(self) -> NoReturn:
        start = self.offset
        if self.text.startswith("/*", start):
            message = Message("unclosed_comment", "this comment is never closed")
            self.raise_error(message, start, start + 2)
        while start and self.offset - start < 20 and _WORD.fullmatch(self.text[start - 1]):
            start -= 1
        self.consume_pattern(_WORD)
        word = self.text[start : self.offset][:40]
        self.raise_error(describe_unknown_move(word), start, self.offset)


def describe_unknown_move(word: str) -> Message:
    return Message(
        "unknown_move", "{word} is not a move", word=word if word.isprintable() else ascii(word)
    )
