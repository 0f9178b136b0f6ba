"""Searching the solves of a session."""

import re
import unicodedata
from sqlite3 import Connection

import numpy as np
from numpy.typing import NDArray

from cubewright.errors import CubewrightError
from cubewright.timer.result_parser import parse_time_ms
from cubewright.timer.results import DNF, Integers
from cubewright.timer.statistics.session_results import SessionResults
from cubewright.timer.storage.columns import scan_texts


def search_solves(connection: Connection, results: SessionResults, query: str) -> Integers:
    """Return the indices of the solves that match `query`.

    Every word must match the comment, the case or the result, in any order. A scramble matches
    the query as a phrase, since the order of moves matters.
    """
    keys, words = results.columns.key, _fold_case(query).split()
    indices, phrase = np.arange(len(keys)), " ".join(words)
    if not words:
        return indices
    if re.fullmatch(r"#[0-9]{1,9}", phrase):
        return np.flatnonzero(indices + 1 == int(phrase[1:]))
    scramble_matches, annotations = scan_texts(connection, results.row.key, phrase)
    texts = {key: _fold_case(f"{comment} {case or ''}") for key, comment, case in annotations}
    is_match = np.full(len(keys), True)
    for word in set(words):
        has_word = np.isin(keys, [key for key, text in texts.items() if word in text])
        has_result = _match_result(results, word)
        is_match &= has_word if has_result is None else has_word | has_result
    if _match_result(results, phrase) is None:  # every scramble would match "2"
        is_match |= np.isin(keys, scramble_matches)
    return np.flatnonzero(is_match)


def _fold_case(text: str) -> str:
    """Unicode case folding keeps Turkish dotted and dotless i apart from i; a search does not."""
    return unicodedata.normalize("NFKC", text).casefold().replace("i̇", "i").replace("ı", "i")


def _match_result(results: SessionResults, word: str) -> NDArray[np.bool_] | None:
    """Match `dnf`, `+2`, or a time's prefix: `12.3` is 12.30 to 12.39. None for other words."""
    scores = results.all_scores
    if word == "dnf":
        return scores >= DNF
    if word in ("+", "+2"):
        return (results.columns.penalty_ms > 0) & (scores < DNF)
    try:
        minimum = parse_time_ms(word.removesuffix("+"))
    except CubewrightError:
        return None
    decimals = len(re.sub(r"^[^.,]*[.,]?|\+", "", word))
    width: int = 10 ** max(0, 3 - decimals)
    return (minimum <= scores) & (scores < minimum + width)
