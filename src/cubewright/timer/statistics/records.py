"""The best results of a session, or of all the sessions of an event."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np

from cubewright.i18n import Message
from cubewright.i18n.names import translate_name
from cubewright.timer.results import DNF, UNRANKED
from cubewright.timer.statistics.averages import get_label, get_trim_count
from cubewright.timer.statistics.session_results import SessionResults
from cubewright.timer.storage.solves import get_solve_id

_TOP_COUNT = 10
_TOP_SIZES = (1, 5, 12)
_PROGRESS_SIZES = (1, 5, 12, 100)
_MAX_PROGRESS_ENTRIES = 500  # for each size; the latest are retained

type _Window = tuple[SessionResults, int]  # with the number of its last solve


@dataclass(frozen=True)
class RecordEntry:
    value: int | None
    text: str
    session: str
    end: int  # the number of its last solve
    solve: str  # the id of that solve
    started_at: int | None


@dataclass(frozen=True)
class RecordList:
    label: str
    size: int
    entries: list[RecordEntry]


@dataclass(frozen=True)
class Records:
    top: list[RecordList]  # best first
    progress: list[RecordList]  # each result that beat all before it, oldest first


def build_records(connection: Connection, sessions: Sequence[SessionResults]) -> Records:
    """The `sessions` must have the same kind of result."""

    def build_list(size: int, windows: list[_Window]) -> RecordList:
        entries = [_build_entry(connection, results, end, size) for results, end in windows]
        return RecordList(get_label(size), size, entries)

    sizes = sessions[0].kind.average_sizes
    return Records(
        [build_list(size, _find_top(sessions, size)) for size in sizes if size in _TOP_SIZES],
        [build_list(n, _find_progress(sessions, n)) for n in sizes if n in _PROGRESS_SIZES],
    )


def list_notices(
    results: SessionResults, number: int, other_sessions: Sequence[SessionResults]
) -> list[Message]:
    """Describe the records of solve `number`. A personal best also beats `other_sessions`."""
    notices: list[Message] = []
    if results.all_scores[number - 1] == UNRANKED:
        return notices
    for size in results.kind.average_sizes:
        if (result := results.format_window(number, size)).value is None:
            continue
        index = results.get_window_index(number, size)
        score = int(results.round_sums(results.get_window_sums(size)[index : index + 1], size)[0])
        standings = [_get_rank(session, size, score) for session in (results, *other_sessions)]
        session_rank, session_count = standings[0]
        rank, count = map(sum, zip(*standings, strict=True))
        params = {"label": translate_name(get_label(size)), "result": result.text}
        if rank == 1 and count > 1:
            notices.append(Message("personal_best", "Personal best {label}: {result}", **params))
        elif rank <= _TOP_COUNT < count and size in _TOP_SIZES:
            by_rank = {
                2: Message("second_best", "2nd best {label}: {result}", **params),
                3: Message("third_best", "3rd best {label}: {result}", **params),
            }
            nth = Message("nth_best", "{rank}th best {label}: {result}", rank=rank, **params)
            notices.append(by_rank.get(rank, nth))
        elif session_rank == 1 and session_count > _TOP_COUNT and size in _TOP_SIZES:
            notices.append(Message("session_best", "Session best {label}: {result}", **params))
    return notices


def _get_rank(results: SessionResults, size: int, score: int) -> tuple[int, int]:
    """Count the windows whose rounded mean is at most `score`, and those that are not DNF."""
    sums, count = results.get_window_sums(size), size - 2 * get_trim_count(size)
    max_sum = score if size == 1 else (count * (2 * score + results.resolution) - 1) // 2
    return int(np.count_nonzero(sums <= max_sum)), int(np.count_nonzero(sums < DNF))


def _find_top(sessions: Sequence[SessionResults], size: int) -> list[_Window]:
    candidates = []
    for results in sessions:
        sums = results.get_window_sums(size)
        limit = np.partition(sums, _TOP_COUNT)[_TOP_COUNT] if len(sums) > _TOP_COUNT else DNF
        indices = np.flatnonzero((sums <= limit) & (sums < DNF))
        for index in indices[np.argsort(sums[indices], kind="stable")[:_TOP_COUNT]].tolist():
            end = results.get_end_number(index, size)
            candidates.append((sums[index], results.columns.position[end - 1], results, end))
    candidates.sort(key=lambda candidate: candidate[:2])
    return [(results, end) for _, _, results, end in candidates[:_TOP_COUNT]]


def _find_progress(sessions: Sequence[SessionResults], size: int) -> list[_Window]:
    candidates = []
    for results in sessions:
        scores = results.round_sums(results.get_window_sums(size), size)
        previous_best = np.minimum.accumulate(np.concatenate([[DNF], scores]))[:-1]
        for index in np.flatnonzero(scores < previous_best)[-_MAX_PROGRESS_ENTRIES:].tolist():
            end = results.get_end_number(index, size)
            candidates.append((results.columns.position[end - 1], scores[index], results, end))
    windows, best_score = [], DNF
    for _, score, results, end in sorted(candidates, key=lambda candidate: candidate[0]):
        if score < best_score:
            best_score = score
            windows.append((results, end))
    return windows[-_MAX_PROGRESS_ENTRIES:]


def _build_entry(
    connection: Connection, results: SessionResults, end: int, size: int
) -> RecordEntry:
    result = results.format_window(end, size)
    solve_id = get_solve_id(connection, int(results.columns.key[end - 1]))
    started_at = int(results.columns.started_at[end - 1]) or None
    return RecordEntry(result.value, result.text, results.session.id, end, solve_id, started_at)
