"""Parsers for single values: JSON members and table cells."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from itertools import accumulate
from typing import Any

from cubewright.timer.errors import FormatError
from cubewright.timer.result_parser import parse_time_ms

GROUPED_DIGITS = re.compile(r"[1-9]\d{0,2}(?:[,. '\xa0\u202f]\d{3})+")
_FLAGS = dict.fromkeys(("true", "yes", "y", "x", "1", "1.0"), True) | dict.fromkeys(
    ("false", "no", "n", "-", "0", "0.0", ""), False
)
_PLAIN_SECONDS = re.compile(r"\d{1,3}[.,]\d{1,3}")
MINUTE_UNIT = r" ?(?:(?:minutes?|mins?|m)(?![a-z])|分) ?"
SECOND_UNIT = r" ?(?:(?:seconds?|secs?|s)(?![a-z])|秒)"
_MINUTES = re.compile(rf"(\d{{1,4}}){MINUTE_UNIT}(\d\d?(?!\d))?")
_SECOND_UNIT = re.compile(rf"(?<=\d){SECOND_UNIT}")
_PENALTY_SUFFIX = re.compile(r" ?\((\+\d*)\)$")
_PENALTY_SUM = re.compile(r"([\d:.,]+) ?\+ ?(\d\d?) ?= ?([\d:.,]+)")
_DNF_SUFFIX = re.compile(r"^(\d.*) \(?DNF\)?$", re.IGNORECASE)
_MS_PER_DAY = 86_400_000


def parse_text(value: Any) -> str:
    """Convert a JSON scalar to text. Lone surrogates, which SQLite rejects, become `?`."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, list | dict):
        raise TypeError
    return "" if value is None else str(value)


def parse_decimal(value: Any) -> Decimal:
    """Parse a number with a decimal point or comma, without rounding."""
    try:
        number = Decimal(str(value).replace(",", "."))
        if number.is_finite() and abs(number.adjusted()) < 30:
            return number
    except InvalidOperation:
        pass
    raise FormatError("import_invalid_number", "{value!r} is not a number", value=str(value)[:40])


def parse_integer(value: Any, scale: int = 1) -> int:
    """Return `value` times `scale`, rounded half up."""
    if type(value) is int:
        return value * scale
    if isinstance(value, str) and scale == 1:
        if len(value) < 20 and value.isdecimal():
            return int(value)
        if GROUPED_DIGITS.fullmatch(value.strip()):  # an integer has no decimal separator
            return int(re.sub(r"\D", "", value))
    return int((parse_decimal(value) * scale).to_integral_value("ROUND_HALF_UP"))


def parse_optional_integer(value: Any) -> int | None:
    return None if value in (None, "") else parse_integer(value)


def parse_flag(value: Any) -> bool:
    if (flag := _FLAGS.get(parse_text(value).strip().lower())) is None:
        raise FormatError(
            "import_invalid_flag", "{value!r} is neither true nor false", value=str(value)[:40]
        )
    return flag


def normalize_result(cell: str) -> str:
    """Rewrite `1m 05.2s`, `15.00 (+2)`, `13.00 + 2 = 15.00` and `13.00 DNF` in csTimer's syntax."""
    cell = _DNF_SUFFIX.sub(r"DNF(\1)", unicodedata.normalize("NFKC", cell))
    cell = re.sub(r"(?<=\d)秒(?=\d)", ".", cell)
    cell = _MINUTES.sub(lambda match: f"{match[1]}:{match[2] or 0}", _SECOND_UNIT.sub("", cell))
    match = _PENALTY_SUM.fullmatch(cell)
    if match and parse_time_ms(match[1]) + parse_time_ms(match[2]) == parse_time_ms(match[3]):
        return f"{match[3]}+{match[2]}"
    return _PENALTY_SUFFIX.sub(r"\1", cell)


def parse_duration_ms(cell: str) -> int:
    """Parse `1:05.02`, a number of seconds, or a spreadsheet's fraction of a day."""
    if _PLAIN_SECONDS.fullmatch(cell) or ":" in cell:
        return parse_time_ms(cell)
    cell = _SECOND_UNIT.sub("", cell)
    if not re.fullmatch(r"[\d.,]*\d(?:[eE][-+]?\d+)?", cell):
        return parse_time_ms(cell)
    number = parse_decimal(cell)
    ms = round(number * 1000, 6) if number < 10**9 else number * 1000  # drop binary float error
    if ms >= 100 or ms == int(ms):
        return int(ms)
    if number != round(number, 7):  # 8 decimals of a day resolve a millisecond
        return round(number * _MS_PER_DAY)
    raise FormatError(
        "import_rounded_day_fraction",
        "{value!r} is a rounded fraction of a day: format the column as m:ss.00 and save it again",
        value=cell[:40],
    )


def to_splits(phase_durations: Iterable[int]) -> tuple[int, ...]:
    """Return the time from the start to the end of each phase but the last."""
    return tuple(accumulate(phase_durations))[:-1]
