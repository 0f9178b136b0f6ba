"""The finger-trick cost: an estimate of the effort of executing a cube algorithm.

Each wrist is at a position, in quarter turns up (R or L') from the home grip with the thumb on F.
A turn of its layer moves it, and a finger turn is easy only from some positions. The cost is that
of the cheapest choice of wrist positions, in units of one quarter turn of R.
"""

import math
from functools import cache
from itertools import product

from cubewright.cube import Alg, Move, as_alg
from cubewright.cube.moves import normalize_amount

type _Grip = tuple[int, int]  # the right and the left wrist

_POSITIONS = (-1, 0, 1, 2)
_GRIPS = tuple(product(_POSITIONS, _POSITIONS))
_REGRIP_COST, _INITIAL_GRIP_COST, _OVERTURNED_COST = 2.5, 0.6, 0.5
_ROTATION_COST, _LAYER_COST, _HAND_CHANGE_COST = 3.5, 0.3, 0.7
_LEFT_HAND_FACTOR, _HALF_TURN_FACTOR = 1.15, 1.6
_SLICE_COSTS = frozendict({"M'": 1.3, "M": 1.8, "S": 2.5, "S'": 2.5, "E": 2.5, "E'": 2.5})
# The cost of a quarter turn by the right hand, from each wrist position. The left mirrors it.
_FINGER_COSTS: frozendict[tuple[str, int], dict[int, float]] = frozendict(
    {
        ("U", 1): {0: 0.9, 1: 1.0, -1: 1.3},
        ("U", -1): {0: 1.6},
        ("F", 1): {-1: 1.2, 0: 1.9},
        ("F", -1): {0: 1.6, -1: 2.0},
        ("D", 1): {0: 2.0},
        ("D", -1): {0: 1.6, 1: 1.8, -1: 1.8},
        ("B", 1): {1: 2.4, 0: 3.2},
        ("B", -1): {0: 3.2},
    }
)


def get_finger_trick_cost(alg: Alg | str) -> float:
    """Return the effort of `alg` for a right-handed cuber. Lower is faster."""
    costs = {grip: _INITIAL_GRIP_COST * (abs(grip[0]) + abs(grip[1])) for grip in _GRIPS}
    total, last_side = 0.0, None
    for move in as_alg(alg):
        if move.family in "RL":
            total += _HAND_CHANGE_COST * (last_side not in (None, move.family))
            last_side = move.family
        next_costs: dict[_Grip, float] = {}
        best = min(costs.values())
        for grip, cost in costs.items():
            if cost <= best + 2 * _REGRIP_COST:
                for successor, step_cost in _get_steps(grip, move.text):
                    if cost + step_cost < next_costs.get(successor, math.inf):
                        next_costs[successor] = cost + step_cost
        costs = next_costs
    return round(total + min(costs.values()), 2)


@cache
def _get_steps(grip: _Grip, move_text: str) -> list[tuple[_Grip, float]]:
    """Return the least cost of each grip after the move, with any regrips before it."""
    steps: dict[_Grip, float] = {}
    move = Alg(move_text)[0]
    for start in _GRIPS:
        regrip_cost = _REGRIP_COST * ((start[0] != grip[0]) + (start[1] != grip[1]))
        for end, cost in _list_executions(start, move):
            steps[end] = min(steps.get(end, math.inf), regrip_cost + cost)
    best = min(steps.values())
    return [(end, cost) for end, cost in steps.items() if cost < best + 2 * _REGRIP_COST]


def _list_executions(grip: _Grip, move: Move) -> list[tuple[_Grip, float]]:
    amount = normalize_amount(move.amount)
    if not amount:
        return [(grip, 0)]
    if move.is_rotation:
        return [((0, 0), _ROTATION_COST)]
    factor = _HALF_TURN_FACTOR if amount == 2 else 1
    directions = (1, -1) if amount == 2 else (amount,)
    if move.family.upper() in "MES":
        cost = min(_SLICE_COSTS[move.family.upper() + "'" * (d < 0)] for d in directions)
        return [(grip, factor * cost)] if 0 in grip else []
    layer_cost = _LAYER_COST * (move.layers[1] - 1 + 3 * (move.layers[0] > 1))
    executions = []
    for hand, direction in product((0, 1), directions):
        mirrored = -direction if hand else direction
        hand_factor = factor * (_LEFT_HAND_FACTOR if hand else 1)
        if move.family == "RL"[hand]:
            position = grip[hand] + mirrored * abs(amount)
            if position in _POSITIONS:
                end = (grip[0], position) if hand else (position, grip[1])
                cost = hand_factor + layer_cost + _OVERTURNED_COST * (position == 2)
                executions.append((end, cost))
        elif finger_cost := _FINGER_COSTS.get((move.family, mirrored), {}).get(grip[hand]):
            executions.append((grip, hand_factor * finger_cost + 2 * layer_cost))
    return executions
