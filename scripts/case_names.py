"""Name the enumerated cases of a set, and choose the state that pictures each.

Ids are stored with solves, so these rules must not change.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from case_enumeration import enumerate_cases

from cubewright.cases import OLL, AlgorithmSet
from cubewright.cube import Cube
from cubewright.cube.pieces import CORNERS, EDGES


class NamedCase(NamedTuple):
    id: str
    group: str
    name: str
    cube: Cube


# In the usual order. Each is the position of the pair's corner, starting with the face that has
# its D sticker, and that of its edge, starting with the face that has its F sticker.
_F2L_POSITIONS = {
    "Basic inserts": "FUR/UR RFU/FU FUR/LU RFU/UB",
    "Apart": "FUR/UB RFU/LU FUR/UL RFU/BU FUR/BU RFU/UL",
    "Touching": "FUR/RU RFU/UF FUR/FU RFU/UR FUR/UF RFU/RU",
    "Cross colour up": "URF/UR URF/FU URF/UB URF/LU URF/UL URF/BU URF/UF URF/RU",
    "Corner in the slot": "DFR/UR DFR/FU FRD/UR RDF/FU FRD/FU RDF/UR",
    "Edge in the slot": "URF/RF URF/FR FUR/FR RFU/FR FUR/RF RFU/RF",
    "Both in the slot": "DFR/RF FRD/FR RDF/FR FRD/RF RDF/RF",
}
# A group has the corner orientation of this OLL case, and is held like it.
_OLL_NUMBERS = {"T": 24, "U": 23, "L": 25, "H": 21, "Pi": 22, "S": 27, "AS": 26}
_CORNER_GROUPS = {
    **{OLL[number - 1].cube.pieces[1]: group for group, number in _OLL_NUMBERS.items()},
    (0,) * 8: "O",
}
_CORNER_SWAPS = {
    (0, 1, 2, 3): "no swap",
    (3, 1, 2, 0): "right swap",
    (1, 0, 2, 3): "front swap",
    (0, 2, 1, 3): "left swap",
    (0, 1, 3, 2): "back swap",
    (2, 1, 0, 3): "diagonal swap",
}
_EDGE_SHAPES = {(0, 1, 0, 1): "Line", (1, 1, 0, 0): "L", (1, 1, 1, 1): "Dot"}


def name_cases(algorithm_set: AlgorithmSet) -> list[NamedCase]:
    """Return the cases of the set's first step, except those that OLL and PLL define."""
    cases = enumerate_cases(algorithm_set, 0)
    match algorithm_set.id:
        case "f2l":
            return list(_name_pairs(cases))
        case "2look-oll":
            cubes = {cube.pieces.edge_orientation[:4]: cube for each in cases for cube in each}
            return [
                NamedCase(f"EOLL {name}", "Edges", name, cubes[flips])
                for flips, name in _EDGE_SHAPES.items()
            ]
        case "2look-pll":
            cubes = {_get_swap(cube): cube for variants in cases for cube in variants}
            return [
                NamedCase(f"CPLL {name}", "Corners", f"{name} swap", cubes[swap])
                for swap, name in (("right swap", "Adjacent"), ("diagonal swap", "Diagonal"))
            ]
    return list(_name_corner_cases(algorithm_set.name, cases))


def _name_pairs(cases: list[list[Cube]]) -> Iterator[NamedCase]:
    cubes = {_locate_pair(cube): cube for variants in cases for cube in variants}
    positions = [(group, each) for group, text in _F2L_POSITIONS.items() for each in text.split()]
    for number, (group, position) in enumerate(positions, 1):
        yield NamedCase(f"F2L {number}", group, f"F2L {number}", cubes[position])


def _locate_pair(cube: Cube) -> str:
    corners, twists, edges, flips = cube.pieces
    corner, edge = corners.index(CORNERS.index("DFR")), edges.index(EDGES.index("FR"))
    names = (CORNERS[corner], twists[corner]), (EDGES[edge], flips[edge])
    return "/".join(name[shift:] + name[:shift] for name, shift in names)


def _name_corner_cases(prefix: str, cases: list[list[Cube]]) -> Iterator[NamedCase]:
    """Number by corner swap within a group, and ZBLL then by edge permutation."""
    cubes = (min(filter(_is_canonical, variants), key=_get_sort_key) for variants in cases)
    swaps_by_group: dict[str, list[str | None]] = {}
    counts = Counter[str]()
    for cube in sorted(cubes, key=_get_sort_key):
        group, swap = _CORNER_GROUPS[cube.pieces.corner_orientation], _get_swap(cube)
        if swap not in (swaps := swaps_by_group.setdefault(group, [])):
            swaps.append(swap)
        short_id = f"{group}{len(swaps)}"
        counts[short_id] += 1
        if prefix != "ZBLL":
            yield NamedCase(f"{prefix} {short_id}", group, f"{short_id} {swap}", cube)
        elif group != "O":
            name = f"{short_id}-{counts[short_id]}"
            yield NamedCase(f"{prefix} {name}", group, name, cube)


def _get_swap(cube: Cube) -> str | None:
    return _CORNER_SWAPS.get(cube.pieces.corner_permutation[:4])


def _is_canonical(cube: Cube) -> bool:
    return cube.pieces.corner_orientation in _CORNER_GROUPS and _get_swap(cube) is not None


def _get_sort_key(cube: Cube) -> tuple[int, int, tuple[int, ...]]:
    corners, twists, edges, _ = cube.pieces
    return list(_CORNER_GROUPS).index(twists), list(_CORNER_SWAPS).index(corners[:4]), edges
