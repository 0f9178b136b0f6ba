"""A cursor over normalised text, shared by the parser and the grammar."""

import re
from typing import NoReturn

from cubewright.i18n import Message
from cubewright.notation.errors import NotationError, Span
from cubewright.notation.normalize import normalize_text

# The suffixes `2`, `2'`, `'`, `'2` and `i`, for `Scanner.parse_amount`.
AMOUNT_PATTERN = r"(?P<amount>[0-9]+'?|['i][0-9]*)?"

_COMMON_AMOUNTS = frozendict({None: 1, "'": -1, "2": 2})
_MAX_DIGITS = 9
_REPEAT = re.compile(r"[ \t]*(?:\*|[xX][ \t])[ \t]*(?P<amount>[0-9]+'?)")
_REPEAT_OR_ROTATION = re.compile(r"[xX](?P<amount>[0-9]+)(?![0-9'])")
_AMOUNT = re.compile(AMOUNT_PATTERN)


class Scanner:
    """`text` is the normalised `source`. Offsets index `text`, and spans index `source`."""

    def __init__(self, source: str, layered_letters: str) -> None:
        self.source = source
        self.text, self._source_offsets = normalize_text(source)
        self.offset = 0
        self.ambiguous_span: Span | None = None
        self._layered_letters = layered_letters

    def consume_pattern(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.offset)
        if match:
            self.offset = match.end()
        return match

    def peek_character(self) -> str:
        """Return the next character, or "" at the end."""
        return self.text[self.offset : self.offset + 1]

    def get_span(self, start: int, end: int) -> Span:
        offsets = self._source_offsets
        return offsets[start], offsets[end - 1 if end > start else start] + 1

    def parse_integer(self, digits: str, match: re.Match[str]) -> int:
        if len(digits) > _MAX_DIGITS:
            message = Message(
                "number_too_long", "a number has at most {maximum} digits", maximum=_MAX_DIGITS
            )
            self.raise_error(message, *match.span())
        return int(digits)

    def parse_amount(self, match: re.Match[str]) -> int:
        """Return the signed value of the group `amount` of the match just consumed."""
        suffix = match["amount"]
        if amount := _COMMON_AMOUNTS.get(suffix):
            return amount
        digits = suffix.strip("'i")
        count = self.parse_integer(digits, match) if digits else 1
        if count > 2 and suffix.endswith(digits) and self._precedes_layered_move():
            span = self.get_span(match.start(), match.end() + 1)
            self.ambiguous_span = self.ambiguous_span or span
        return count if digits == suffix else -count

    def read_repeat_count(self) -> int:
        """Consume what follows a closing bracket: `3`, `'`, `*3`, ` x 3` or nothing."""
        if match := self.consume_pattern(_REPEAT_OR_ROTATION):
            message = Message(
                "ambiguous_repeat",
                "x{count} here could be a repeat or a rotation:"
                " write (...){count} to repeat, or (...) x{count} to rotate",
                count=match["amount"][:_MAX_DIGITS],
            )
            self.raise_error(message, *match.span())
        start = self.offset
        match = self.consume_pattern(_REPEAT)
        if not match or (match[0][-1] != "'" and self._precedes_layered_move("-")):
            self.offset = start  # `(A) x 3Rw` is a rotation and a wide move
            match = self.consume_pattern(_AMOUNT)
        return self.parse_amount(match) if match else 1

    def raise_error(self, message: Message, start: int, end: int) -> NoReturn:
        raise NotationError(message, self.source, self.get_span(start, end))

    def _precedes_layered_move(self, other_characters: str = "") -> bool:
        character = self.peek_character()
        return bool(character) and character in self._layered_letters + other_characters
