"""A search phase: generators, a goal, and the tables that bound the distance to it."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from operator import itemgetter

import numpy as np
from numpy.typing import ArrayLike

from cubewright.runtime.table_cache import Arrays, load_tables, track_table_build
from cubewright.search import encoding, ida_star
from cubewright.search.breadth_first import IntTable
from cubewright.search.coordinates import Coordinate, build_hash_index
from cubewright.search.hashed_tables import build_hashed_distances, get_quotients
from cubewright.search.move_set import MoveSet
from cubewright.search.pruning_tables import (
    PruningTable,
    build_distances,
    find_goal_states,
)
from cubewright.search.symmetry import conjugate_states, generate_symmetry_group, reduce_states

_TABLE_FORMAT = 1


@dataclass(frozen=True, eq=False)
class SearchPhase:
    """The goal is reached where every pruning table is 0.

    That is where the tables' masks look solved, or as they do after any sequence of `goal_moves`:
    names among `moves`, usually the next phase's generators. `symmetries` generate the group for
    reduced coordinates. A multi-phase search keeps the best `candidate_count` states that enter
    the phase, and finds `solution_count` solutions from them. Each of `goal_states` is a goal too.

    A state enters the phase once for each of `rotations`, which conjugate it, and each of
    `relabelings`, which rename its facelets and so select another goal. Both default to none.

    A state is an array that names, for each position, the solved position of the facelet there.
    """

    name: str  # of the cache file
    moves: MoveSet
    pruning_tables: Sequence[PruningTable]  # probed in this order
    goal_moves: Iterable[str] = ()
    symmetries: Sequence[ArrayLike] = ()
    candidate_count: int = 1
    solution_count: int = 1
    goal_states: Sequence[ArrayLike] = ()
    rotations: Mapping[str, ArrayLike] = field(default_factory=dict)  # by their notation
    relabelings: Sequence[ArrayLike] = ()

    @cached_property
    def coordinates(self) -> list[Coordinate]:
        """The rows and columns of the tables, in order of appearance."""
        return [*dict.fromkeys(c for pair in self._coordinate_pairs for c in pair)]

    @cached_property
    def table_name(self) -> str:
        """Changes whenever the tables' contents would."""
        arrays = [self.moves.permutations, *self.symmetries, *(c.labels for c in self.coordinates)]
        arrays += [*self.goal_states, *(c.pairs for c in self.coordinates)]
        arrays += [table.bucket_count for table in self.pruning_tables if table.bucket_count]
        parameters = [
            [(self.coordinates.index(c), c.is_reduced) for c in pair] + [table.max_depth]
            for pair, table in zip(self._coordinate_pairs, self.pruning_tables, strict=True)
        ]
        checksum = zlib.crc32(repr((_TABLE_FORMAT, parameters, self._goal_indices)).encode())
        for array in arrays:
            checksum = zlib.crc32(np.asarray(array, np.int32).tobytes(), checksum)
        return f"{self.name}-{checksum:08x}"

    @cached_property
    def arrays(self) -> Arrays:
        """The tables, built on first use."""
        return load_tables(self.table_name, self.build_arrays)

    @cached_property
    def move_arrays(self) -> ida_star.MoveArrays:
        arrays, transitions = self.arrays, self.moves.transitions
        is_allowed = np.stack([transitions >= 0] * 2)
        is_allowed[1][:, self._goal_indices] = False  # the solution was complete a move earlier
        moves = np.argsort(~is_allowed, axis=2, kind="stable")
        successors = np.dstack([is_allowed.sum(axis=2), moves]).astype(np.int32)
        return (
            arrays["coordinates"],
            arrays["move_tables"],
            arrays["symmetries"],
            transitions,
            successors,
        )

    @cached_property
    def pruning_arrays(self) -> ida_star.PruningArrays:
        return self.arrays["tables"], self.arrays["conjugates"], self.arrays["distances"]

    @cached_property
    def state_counts(self) -> list[int]:
        """The number of states of each coordinate."""
        return list(self.arrays["coordinates"][:, ida_star.STATE_COUNT].tolist())

    @cached_property
    def relabeling_table(self) -> ida_star.Bytes:
        """[relabeling, facelet]"""
        return np.array(self.relabelings or [range(self.moves.permutations.shape[1])], np.uint8)

    def encode(self, states: ArrayLike, prefix_lengths: ArrayLike = 0) -> IntTable:
        """Return a root of `ida_star` for each row of `states` and, within it, each relabeling."""
        states = np.ascontiguousarray(states, np.uint8)
        width = ida_star.ROOT_NODE + ida_star.COORDINATES + len(self.coordinates)
        roots = np.zeros((len(states) * len(self.relabeling_table), width), np.int32)
        roots.reshape(len(states), len(self.relabeling_table), width).T[ida_star.PREFIX_LENGTH] = (
            prefix_lengths
        )
        encoding.encode_states(self._encoder_arrays, self.pruning_arrays, states, roots)
        return roots

    def resume_search(
        self,
        roots: IntTable,
        registers: ida_star.Layout,
        stack: IntTable,
        solutions: IntTable,
        node_limit: int,
    ) -> int:
        """Call `ida_star.run_search`. A phase with a specialised kernel overrides this."""
        return ida_star.run_search(
            self.move_arrays, self.pruning_arrays, roots, registers, stack, solutions, node_limit
        )

    @cached_property
    def _encoder_arrays(self) -> encoding.EncoderArrays:
        arrays, relabelings = self.arrays, self.relabeling_table
        pair_counts = np.array([len(c.pairs) for c in self.coordinates], np.int32)
        pairs = np.zeros((len(pair_counts), len(relabelings), pair_counts.max(), 2), np.uint8)
        for own_pairs, coordinate in zip(pairs, self.coordinates, strict=True):
            if coordinate.pairs:
                own_pairs[:, : len(coordinate.pairs)] = relabelings.argsort()[:, coordinate.pairs]
        labels = np.ascontiguousarray(arrays["labels"][:, relabelings])
        layout, positions, keys, slots, values = itemgetter(
            "coordinates", "positions", "keys", "slots", "values"
        )(arrays)
        return layout, labels, positions, pair_counts, pairs, keys, slots, values

    @cached_property
    def _goal_indices(self) -> list[int]:
        return sorted(self.moves.names.index(name) for name in self.goal_moves)

    @cached_property
    def _coordinate_pairs(self) -> list[tuple[Coordinate, Coordinate]]:
        constant = Coordinate(np.zeros(self.moves.permutations.shape[1], np.uint8))
        return [(table.row, table.column or constant) for table in self.pruning_tables]

    def build_arrays(self) -> Arrays:
        with track_table_build(self.name, len(self.pruning_tables)) as task:
            group = generate_symmetry_group(self.moves, self.symmetries)
            spaces = [coordinate.enumerate_states(self.moves) for coordinate in self.coordinates]
            reductions = [
                reduce_states(space.move_table, group if coordinate.is_reduced else None)
                for coordinate, space in zip(self.coordinates, spaces, strict=True)
            ]
            layout, conjugate_tables = [], [np.empty(0, np.int32)]
            distances: list[ida_star.Bytes] = []
            for pair, table in zip(self._coordinate_pairs, self.pruning_tables, strict=True):
                if pair[1].is_reduced != bool(table.bucket_count):
                    raise ValueError("a table's column must be reduced if and only if it is hashed")
                row, column = map(self.coordinates.index, pair)
                column_moves, conjugate_offset = spaces[column].move_table, -1
                seeds = [
                    [
                        spaces[index].keys.tolist().index(coordinate.compute_key(state))
                        for index, coordinate in zip((row, column), pair, strict=True)
                    ]
                    for state in self.goal_states
                ]
                goals = find_goal_states(
                    spaces[row].move_table, column_moves, self._goal_indices, [(0, 0), *seeds]
                )
                if table.bucket_count:
                    conjugates = get_quotients(group)
                    packed = build_hashed_distances(
                        reductions[row], reductions[column], group, goals, table.bucket_count
                    )
                    task.advance()
                else:
                    conjugates = np.arange(len(column_moves), dtype=np.int32)[None]
                    if table.row.is_reduced:
                        conjugates = conjugate_states(column_moves, group)
                    packed = build_distances(
                        reductions[row],
                        column_moves,
                        conjugates,
                        goals,
                        table.max_depth,
                        task.advance,
                    )
                if table.row.is_reduced:
                    conjugate_offset = sum(map(len, conjugate_tables))
                    conjugate_tables.append(conjugates.ravel())
                column_count = -table.bucket_count or len(column_moves)
                layout.append(
                    [row, column, column_count, conjugate_offset, 2 * sum(map(len, distances))]
                )
                distances.append(packed)
        state_counts = [len(space.keys) for space in spaces]
        row_offsets = accumulate((len(each.move_table) for each in reductions), initial=0)
        offsets = zip(row_offsets, accumulate(state_counts, initial=0), state_counts, strict=False)
        positions = np.full((len(spaces), self.moves.permutations.shape[1]), -1, np.int32)
        for own_positions, coordinate in zip(positions, self.coordinates, strict=True):
            reachable = coordinate.get_positions(self.moves)
            own_positions[: len(reachable)] = reachable
        return {
            "coordinates": np.array([*offsets], np.int64),
            "move_tables": np.concatenate([each.move_table for each in reductions]),
            "symmetries": group.move_layout,
            "tables": np.array(layout, np.int64),
            "conjugates": np.concatenate(conjugate_tables),
            "distances": np.concatenate(distances),
            "labels": np.array([coordinate.labels for coordinate in self.coordinates]),
            "positions": positions,
            "keys": np.concatenate([space.keys for space in spaces]),
            "slots": np.concatenate([build_hash_index(s.keys, len(s.keys)) for s in spaces]),
            "values": np.concatenate(
                [
                    each.values if space.indices is None else each.values[space.indices]
                    for each, space in zip(reductions, spaces, strict=True)
                ]
            ),
        }
