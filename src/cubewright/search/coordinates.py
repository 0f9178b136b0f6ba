"""Coordinates: dense indices for the states that a masked puzzle can reach.

A state is identified by a key, the sum of label * weight over its facelets with random 64-bit
weights. Two given states collide with a probability below 2**-56. A pair of facelets contributes
the product of its two weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cubewright.runtime import simd
from cubewright.runtime.cancellation import raise_if_cancelled
from cubewright.runtime.jit import jit_inline, jit_kernel
from cubewright.search.breadth_first import IntTable
from cubewright.search.move_set import MoveSet

type Keys = NDArray[np.uint64]

MAX_FACELETS = 256
FACELET_WEIGHTS = np.frombuffer(np.random.PCG64(0).random_raw(MAX_FACELETS), np.uint64).copy()
_MAX_STATES = 1 << 24


class StateSpace(NamedTuple):
    """State 0 is the solved one."""

    move_table: IntTable  # [state, move]
    keys: Keys
    indices: IntTable | None = None  # the state of each key, where several keys share one


@dataclass(frozen=True, eq=False)
class Coordinate:
    """`mask` labels each facelet of the solved puzzle: a `Mask`, or its array.

    Label 0 is ignored, and facelets with one label are not told apart. Tables are built fastest
    when only one facelet of each piece has a label. With `is_reduced`, only one state of each
    class under the phase's symmetries is stored; it can then only be the row of a pruning table,
    unless that is hashed.

    With `pairs`, which must cover the mask's facelets, the state is which positions are paired,
    whichever pair occupies them.
    """

    mask: ArrayLike
    is_reduced: bool = False
    pairs: Sequence[tuple[int, int]] = ()

    @property
    def labels(self) -> NDArray[np.uint8]:
        return np.asarray(self.mask).astype(np.uint8)

    def compute_key(self, state: ArrayLike) -> np.uint64:
        if self.pairs:
            weights = FACELET_WEIGHTS[np.argsort(state)[np.array(self.pairs)]].prod(axis=1)
        else:
            weights = FACELET_WEIGHTS[: len(self.labels)] * self.labels[np.asarray(state)]
        return np.uint64(weights.sum())

    def enumerate_states(self, moves: MoveSet) -> StateSpace:
        """Search breadth first from the solved state."""
        facelets = np.flatnonzero(self.labels)
        labels = self.labels[facelets].astype(np.uint64)
        destinations = moves.permutations.argsort(axis=1).astype(np.uint8)
        states = facelets.astype(np.uint8)[None]  # [state, labelled facelet]: its position
        keys = np.array([self.compute_key(np.arange(len(self.labels)))])
        pairs = np.searchsorted(facelets, self.pairs).reshape(-1, 2).astype(np.int32)
        move_table: IntTable = np.empty((0, len(moves)), np.int32)
        expanded_count, state_count = 0, 1
        while expanded_count < state_count:
            raise_if_cancelled()
            if state_count > _MAX_STATES:
                raise ValueError(f"a coordinate must have at most {_MAX_STATES} states")
            capacity = 2 * state_count + 4096
            slots = build_hash_index(keys[:state_count], capacity)
            states, keys = _grow_array(states, capacity), _grow_array(keys, capacity)
            move_table = _grow_array(move_table, capacity)
            expanded_count, state_count = _expand_states(
                destinations,
                labels,
                pairs,
                states,
                keys,
                slots,
                move_table,
                expanded_count,
                state_count,
            )
        return StateSpace(move_table[:state_count], keys[:state_count])

    def get_positions(self, moves: MoveSet) -> NDArray[np.intp]:
        """Return the facelet positions that can hold a non-zero label."""
        is_reached = self.labels != 0
        while ((expanded := is_reached | is_reached[moves.permutations].any(0)) > is_reached).any():
            is_reached = expanded
        return np.flatnonzero(is_reached)


def _grow_array[T: np.generic](array: NDArray[T], length: int) -> NDArray[T]:
    grown = np.empty((length, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown


@jit_inline
def get_home_slot(slots: IntTable, key: np.uint64) -> int:
    return int(((key >> np.uint64(32)) * np.uint64(len(slots))) >> np.uint64(32))


@jit_inline
def find_slot(slots: IntTable, keys: Keys, key: np.uint64) -> int:
    """Return the slot that holds the index of `key`, or the empty slot (-1) where it belongs."""
    slot = np.int64(get_home_slot(slots, key))
    while slots[slot] >= 0 and keys[slots[slot]] != key:
        slot = slot + 1 if slot + 1 < len(slots) else np.int64(0)
    return int(slot)


@jit_kernel
def build_hash_index(keys: Keys, capacity: int) -> IntTable:
    """Return a linear-probing table of indices into `keys`, with room for `capacity` of them."""
    slots = np.empty(2 * capacity, np.int32)
    slots[:] = -1
    for index in range(len(keys)):
        slots[find_slot(slots, keys, keys[index])] = index
    return slots


@jit_kernel
def _expand_states(
    destinations: NDArray[np.uint8],
    labels: Keys,
    pairs: IntTable,
    states: NDArray[np.uint8],
    keys: Keys,
    slots: IntTable,
    move_table: IntTable,
    expanded_count: int,
    state_count: int,
) -> tuple[int, int]:
    """Fill rows of `move_table` until no state is left or the arrays are full."""
    move_count = len(destinations)
    successor_keys = np.empty(move_count, np.uint64)
    while expanded_count < state_count <= len(keys) - move_count:
        state = states[expanded_count]
        for move in range(move_count):
            key = np.uint64(0)
            for index in range(len(pairs)):
                weight = FACELET_WEIGHTS[destinations[move, state[pairs[index, 0]]]]
                key += weight * FACELET_WEIGHTS[destinations[move, state[pairs[index, 1]]]]
            for index in range(0 if len(pairs) else len(labels)):
                key += FACELET_WEIGHTS[destinations[move, state[index]]] * labels[index]
            successor_keys[move] = key
            simd.prefetch(slots, 4 * get_home_slot(slots, key))
        for move in range(move_count):
            slot = find_slot(slots, keys, successor_keys[move])
            if slots[slot] < 0:
                slots[slot], keys[state_count] = state_count, successor_keys[move]
                for index in range(len(labels)):
                    states[state_count, index] = destinations[move, state[index]]
                state_count += 1
            move_table[expanded_count, move] = slots[slot]
        expanded_count += 1
    return expanded_count, state_count
