"""Matching of imported solves to stored ones. Each stored solve matches at most one.

Equal times alone are no evidence. In decreasing order of strength, two solves match by:

1. their id;
2. their time, scramble and date, if the scramble is long or the date has a time of day;
3. their scramble and exact date, if a later penalty was added to the time or erased it;
4. their time and scramble, with dates that differ only by a time zone or are missing;
5. their time and their neighbours: a run of equal times too long to be chance (`alignment`).
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from cubewright.timer.formats.parsed_session import ImportContext, group_by_key
from cubewright.timer.models import PLUS_TWO

type Indices = NDArray[np.int64]
type Fingerprints = dict[str, Indices]  # columns, because 200,000 objects would take 100 MB

UNMATCHED = -1
UNIQUE_SCRAMBLE_LENGTH = 28  # without spaces; a scramble this long does not repeat by chance
_MAX_CANDIDATE_COUNT = 20
_QUARTER_HOUR, _DAY = 900, 86_400


def build_fingerprints(
    numbers: Mapping[str, Indices], texts: Iterable[tuple[str, str]]
) -> Fingerprints:
    """Take the numeric fields of solves, with 0 for None, and their scrambles and comments.

    Hundredths, seconds and scrambles without whitespace are what all formats keep.
    """
    hashes: list[int] = []
    for scramble, comment in texts:
        # A printable string has no whitespace but spaces, and `replace` is the faster.
        compact = scramble.replace(" ", "") if scramble.isprintable() else "".join(scramble.split())
        hashes += hash(compact), len(compact), hash(comment)
    scrambles, scramble_lengths, comments = np.array(hashes, np.int64).reshape(-1, 3).T
    time = np.where(numbers["ms"], numbers["ms"], numbers["moves"] * 1000) // 10
    results = (numbers[name] for name in ("penalty_ms", "dnf", "moves", "solved", "attempted"))
    return {
        "time": time,
        "time_modulo_penalty": time % (PLUS_TWO // 10),
        "has_time": np.sign(numbers["ms"]) * (numbers["moves"] == 0),
        "scramble": scrambles,
        "scramble_length": scramble_lengths,
        "second": numbers["started_at"] // 1000,
        "values": combine_hashes([time, *results, comments]),
    }


def select_rows(solves: Fingerprints, indices: Indices) -> Fingerprints:
    return {name: column[indices] for name, column in solves.items()}


class Matcher:
    """`stored` also has the field `origin`, and is sorted by it and then in list order."""

    def __init__(
        self, stored: Fingerprints, imported: Fingerprints, context: ImportContext
    ) -> None:
        self.stored, self.imported, self._context = stored, imported, context
        self.matches: Indices = np.full(len(imported["time"]), UNMATCHED)  # indices into `stored`
        self.is_available = np.full(len(stored["time"]), True)

    def add_matches(self, imported_indices: Indices | int, stored_indices: Indices | int) -> None:
        self.matches[imported_indices] = stored_indices
        self.is_available[stored_indices] = False

    def match_by_content(self) -> None:
        length, is_dated = self.imported["scramble_length"], self.imported["second"] != 0
        has_evidence = (length >= UNIQUE_SCRAMBLE_LENGTH) | is_dated & (
            self._context.has_time_of_day | (length > 0)
        )
        self._match_equal(("time", "scramble", "second"), has_evidence)
        if self._context.has_exact_dates:  # several attempts at one scramble may share a rough date
            is_eligible = is_dated & (length > 0)
            self._match_equal(("scramble", "second", "time_modulo_penalty"), is_eligible)
            self._match_equal(
                ("scramble", "second"), is_eligible & (self.imported["has_time"] == 0)
            )
            self._match_equal(("scramble", "second"), is_eligible, self.stored["has_time"] == 0)
        self._match_approximate_dates(has_evidence & (length > 0))

    def _match_equal(
        self,
        fields: Sequence[str],
        is_eligible: NDArray[np.bool_],
        is_stored_eligible: NDArray[np.bool_] | bool = True,
    ) -> None:
        stored = np.flatnonzero(self.is_available & is_stored_eligible)
        imported = np.flatnonzero(is_eligible & (self.matches == UNMATCHED))
        if len(stored) and len(imported):
            _, stored_hits, imported_hits = np.intersect1d(
                _make_keys_unique(combine_hashes(self.stored[field][stored] for field in fields)),
                _make_keys_unique(
                    combine_hashes(self.imported[field][imported] for field in fields)
                ),
                return_indices=True,
            )
            self.add_matches(imported[imported_hits], stored[stored_hits])

    def _match_approximate_dates(self, is_eligible: NDArray[np.bool_]) -> None:
        stored_keys, imported_keys = (
            combine_hashes([solves["time"], solves["scramble"]])
            for solves in (self.stored, self.imported)
        )
        is_eligible = is_eligible & (self.matches == UNMATCHED)
        stored = np.flatnonzero(
            self.is_available & np.isin(stored_keys, imported_keys[is_eligible])
        )
        candidates = group_by_key(zip(stored_keys[stored].tolist(), stored.tolist(), strict=True))
        for index in np.flatnonzero(is_eligible).tolist() if candidates else ():
            is_unique = self.imported["scramble_length"][index] >= UNIQUE_SCRAMBLE_LENGTH
            indices = candidates.get(imported_keys[index], [])
            for candidate in indices[:_MAX_CANDIDATE_COUNT]:
                first, second = (
                    int(self.imported["second"][index]),
                    int(self.stored["second"][candidate]),
                )
                if (
                    is_unique or (second and not self._context.has_exact_dates)
                ) and self.are_dates_compatible(first, second):
                    indices.remove(candidate)
                    self.add_matches(index, candidate)
                    break

    def are_dates_compatible(self, imported_second: int, stored_second: int) -> bool:
        """Return whether two dates may be equal, if files lose dates, seconds and time zones."""
        if not imported_second or not stored_second:
            return True
        difference = abs(imported_second - stored_second)
        if not self._context.has_time_of_day:
            return difference < _DAY
        error = min(difference % _QUARTER_HOUR, -difference % _QUARTER_HOUR)
        lacks_seconds = imported_second % 60 == 0 or stored_second % 60 == 0
        return difference < _DAY and error < (
            60 if lacks_seconds and not self._context.has_exact_dates else 1
        )


def combine_hashes(columns: Iterable[Indices]) -> Indices:
    return reduce(lambda total, column: total * 0x2545F4914F6CDD1D + column, columns)


def _make_keys_unique(keys: Indices) -> Indices:
    """Hash each key with its occurrence number, so that equal solves are matched one to one."""
    order = np.argsort(keys, kind="stable")
    occurrences = np.empty_like(keys)
    occurrences[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return combine_hashes([keys, occurrences])
