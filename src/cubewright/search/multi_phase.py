"""Searches as Python sees them: one phase from many roots, and a list of phases."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cubewright.runtime.cancellation import raise_if_cancelled
from cubewright.search import encoding, ida_star
from cubewright.search.breadth_first import IntTable
from cubewright.search.ida_star import LENGTH, LOWER_BOUND, MOVES, PREFIX_LENGTH, ROOT, Bytes
from cubewright.search.move_set import MoveSet
from cubewright.search.phase import SearchPhase

_NODES_PER_CALL = 200_000  # a few milliseconds between checks for cancellation
_ROOTS_PER_CALL = 50_000
_ROOT_INDEX = ida_star.ROOT_NODE + ida_star.PARENT


class PhaseSearch:
    """The canonical solutions of one phase, by increasing length including the roots' prefixes.

    `roots` come from `SearchPhase.encode`; the best `phase.candidate_count * effort` are searched.
    """

    def __init__(
        self,
        phase: SearchPhase,
        roots: IntTable,
        *,
        min_length: int = 0,
        max_length: int = ida_star.NO_BOUND - 1,
        batch_size: int = 8,
        effort: float = 1,
    ) -> None:
        if len(selected := _select_roots(roots, math.ceil(phase.candidate_count * effort))):
            roots = selected
        self._phase, self._roots = phase, roots
        self._registers, self._stack = ida_star.create_search(
            roots, len(phase.moves), min_length, max_length, batch_size, 0
        )

    @property
    def is_exhausted(self) -> bool:
        return bool(self._registers.item(ida_star.BOUND) > self._registers.item(ida_star.MAX_BOUND))

    def find_solutions(self, count: int) -> IntTable:
        """Return the next `count` solutions, or all that remain, as rows of `ida_star`."""
        solutions = np.empty((count, MOVES + len(self._stack)), np.int32)
        phase, state = self._phase, (self._roots, self._registers, self._stack)
        found_count = 0
        while found_count < count and not self.is_exhausted:
            raise_if_cancelled()
            found_count += phase.resume_search(*state, solutions[found_count:], _NODES_PER_CALL)
        return solutions[:found_count]

    def find_shortest_solutions(self, count: int) -> IntTable:
        """Like `find_solutions`, but end the search at the length of the first."""
        first = self.find_solutions(1)
        if count == 1 or not len(first):
            return first
        self._registers[ida_star.MAX_BOUND] = self._registers[ida_star.BOUND]
        return np.vstack([first, self.find_solutions(count - 1)])


class MultiPhaseSolution(NamedTuple):
    state_index: int  # which of the initial states it solves
    moves: list[str]


def get_move_names(moves: MoveSet, solution: IntTable) -> list[str]:
    return [moves.names[move] for move in solution[MOVES : MOVES + solution[LENGTH]].tolist()]


def _select_roots(roots: IntTable, count: int) -> IntTable:
    """Return the best `count` solvable roots: by lower bound, then by least remaining depth."""
    roots = roots[roots[:, LOWER_BOUND] < ida_star.NO_BOUND]
    ranks = (roots[:, LOWER_BOUND] << 8) - roots[:, PREFIX_LENGTH]
    return roots[np.argsort(ranks.astype(np.uint16), kind="stable")[:count]]


def solve_phases(phases: Sequence[SearchPhase], states: ArrayLike) -> MultiPhaseSolution | None:
    """Solve one of `states`, such as the conjugates of one state. Return None if none is found."""
    return next(iter(find_phase_solutions(phases, states)), None)


def find_phase_solutions(
    phases: Sequence[SearchPhase], states: ArrayLike, effort: float = 1
) -> list[MultiPhaseSolution]:
    """Return the last phase's shortest solutions. Rotations are listed among their moves.

    Each phase's solutions are ranked by the next phase's lower bound, and the best are deepened
    together. Those that the next phase cannot solve are dropped. `effort` scales every phase's
    `candidate_count` and `solution_count`.
    """
    states = np.ascontiguousarray(states, np.uint8)
    entry = _enter_phase(phases[0], states, np.zeros(len(states), np.int32), effort)
    history = []
    for phase, next_phase in zip(phases, [*phases[1:], None], strict=True):
        if not len(entry.roots):
            return []
        search = PhaseSearch(phase, entry.roots, effort=effort)
        next_entry = entry
        find = search.find_solutions if next_phase else search.find_shortest_solutions
        while len(solutions := find(math.ceil(phase.solution_count * effort))):
            if next_phase is None:
                break
            states = encoding.apply_solutions(phase.moves.permutations, entry.states, solutions)
            lengths = entry.roots[solutions[:, ROOT], PREFIX_LENGTH] + solutions[:, LENGTH]
            next_entry = _enter_phase(next_phase, states, lengths, effort)
            if len(next_entry.roots):
                _forbid_last_class(next_entry, phase, next_phase, solutions)
                break
        else:
            return []
        history.append((phase, entry, solutions))
        entry = next_entry
    return [_trace_solution(history, index) for index in range(len(solutions))]


class _PhaseEntry(NamedTuple):
    """The candidates that enter a phase, with one row for each."""

    roots: IntTable
    states: Bytes  # rotated and relabeled
    sources: IntTable  # the index of the previous phase's solution
    rotations: IntTable


def _enter_phase(
    phase: SearchPhase, states: Bytes, lengths: IntTable, effort: float
) -> _PhaseEntry:
    if phase.rotations:
        rotations = map(np.asarray, phase.rotations.values())
        rotated = [each.argsort().astype(np.uint8)[states[:, each]] for each in rotations]
        states = np.stack(rotated, axis=1).reshape(-1, states.shape[1])
        lengths = lengths.repeat(len(rotated))
    relabelings, count = phase.relabeling_table, math.ceil(phase.candidate_count * effort)
    selections, step = [], _ROOTS_PER_CALL // len(relabelings) + 1
    for start in range(0, len(states), step):
        raise_if_cancelled()
        roots = phase.encode(states[start : start + step], lengths[start : start + step])
        selections.append(_select_roots(roots, count))
        selections[-1][:, _ROOT_INDEX] += start * len(relabelings)
    roots = _select_roots(np.concatenate(selections), count) if selections[1:] else selections[0]
    indices, relabeling_indices = np.divmod(roots[:, _ROOT_INDEX], len(relabelings))
    states = states[indices]
    if phase.relabelings:
        states = relabelings[relabeling_indices[:, None], states]
    roots[:, _ROOT_INDEX] = np.arange(len(roots))
    return _PhaseEntry(roots, states, *np.divmod(indices, len(phase.rotations) or 1))


def _trace_solution(
    history: list[tuple[SearchPhase, _PhaseEntry, IntTable]], index: int
) -> MultiPhaseSolution:
    moves = list[str]()
    for phase, entry, solutions in reversed(history):
        root = solutions[index, ROOT]
        rotation = [*phase.rotations, ""][entry.rotations[root]]
        moves[:0] = *rotation.split(), *get_move_names(phase.moves, solutions[index])
        index = int(entry.sources[root])
    return MultiPhaseSolution(index, moves)


def _forbid_last_class(
    entry: _PhaseEntry, phase: SearchPhase, next_phase: SearchPhase, solutions: IntTable
) -> None:
    """R then R2 repeats the solution that ends in R'. Solved roots keep their empty solution."""
    lengths = solutions[entry.sources, LENGTH]
    indices = np.flatnonzero(lengths)
    last_moves = solutions[entry.sources[indices], MOVES - 1 + lengths[indices]]
    states = _get_automaton_states(phase, next_phase)[entry.rotations[indices], last_moves]
    entry.roots[indices, ida_star.ROOT_NODE + ida_star.AUTOMATON_STATE] = states


@cache
def _get_automaton_states(phase: SearchPhase, next_phase: SearchPhase) -> IntTable:
    """[rotation, last move]"""
    moves = phase.moves.permutations
    rotations = [*map(np.asarray, next_phase.rotations.values())] or [np.arange(moves.shape[1])]
    classes = [map(next_phase.moves.find_class, r.argsort()[moves[:, r]]) for r in rotations]
    return np.array([[0 if c is None else c + 1 for c in row] for row in classes], np.int32)
