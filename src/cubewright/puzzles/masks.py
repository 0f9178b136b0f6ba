"""Masks by name or by text, for search goals, stage detection, diagrams and films.

Names describe a cube with its cross on D and its last layer on U.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cubewright.cube import FACES, Cube
from cubewright.cube.geometry import get_cubie_facelets
from cubewright.cube.orientation import get_solved_indices
from cubewright.errors import CubewrightError
from cubewright.i18n import join_list
from cubewright.puzzle.definition import Puzzle
from cubewright.puzzle.mask import Mask
from cubewright.puzzles.cube import CubePuzzle
from cubewright.puzzles.registry import get_cube_puzzle

MASKED_FACELET = "."  # replaces the face letter
MASKED_COLOUR = "#5d636e"

type _Rule = Callable[[str, str], bool]  # takes a sticker's face, and the faces of its piece


class _Stage(NamedTuple):
    kept: _Rule = lambda face, piece: False  # stickers that must show their own colour
    get_class: Callable[[str, str], int] | None = None  # of stickers that are not told apart
    visible: _Rule | None = None  # what a picture shows, where that is less than the goal


def _is_cross(face: str, piece: str) -> bool:
    return (len(piece) == 1 and piece != "U") or (len(piece) == 2 and "D" in piece)


def _is_f2l(face: str, piece: str) -> bool:
    return "U" not in piece


def _is_pair(piece: str, slot: str) -> bool:
    return set(piece) - {"D"} == set(slot)


def _is_block(piece: str, sides: str) -> bool:
    return "U" not in piece and any(side in piece for side in sides)


def _is_oll_edge(face: str, piece: str) -> bool:
    return face == "U" and len(piece) < 3


def _is_top_corner(piece: str) -> bool:
    return "U" in piece and len(piece) == 3


def _is_coll(face: str, piece: str) -> bool:
    return face == "U" or _is_top_corner(piece)


def _is_center(face: str, piece: str) -> bool:
    return len(piece) == 1


def _get_eo_class(face: str, piece: str) -> int:
    return len(piece) == 2 and face == min(piece, key="UDFBRL".index)


def _get_dr_class(face: str, piece: str) -> int:
    return 1 if face in "UD" else 2 * _get_eo_class(face, piece)


def _get_htr_class(face: str, piece: str) -> int:
    tetrad = len(piece) == 3 and sum(side in "URF" for side in piece) % 2
    return 1 + FACES.index(face) % 3 + 3 * tetrad


def _create_pair_stage(slot: str) -> _Stage:
    return _Stage(lambda face, piece: _is_center(face, piece) or _is_pair(piece, slot))


def _create_last_layer_stage(visible: _Rule) -> _Stage:
    return _Stage(lambda face, piece: _is_f2l(face, piece) or visible(face, piece), None, visible)


_STAGES = frozendict(
    {
        "cross": _Stage(_is_cross),
        "xcross": _Stage(lambda face, piece: _is_cross(face, piece) or _is_pair(piece, "FR")),
        **{f"pair-{slot.lower()}": _create_pair_stage(slot) for slot in ("FR", "FL", "BL", "BR")},
        "first-layer": _Stage(lambda face, piece: _is_cross(face, piece) or "D" in piece),
        "f2l": _Stage(_is_f2l),
        "oll-edges": _create_last_layer_stage(_is_oll_edge),
        "oll": _create_last_layer_stage(lambda face, piece: face == "U"),
        "coll": _create_last_layer_stage(_is_coll),
        "pll": _create_last_layer_stage(lambda face, piece: "U" in piece),
        "corners": _Stage(lambda face, piece: len(piece) != 2),
        "edges": _Stage(lambda face, piece: len(piece) != 3),
        "first-block": _Stage(lambda face, piece: _is_block(piece, "L")),
        "second-block": _Stage(lambda face, piece: _is_block(piece, "LR")),
        "cmll": _Stage(lambda face, piece: _is_block(piece, "LR") or _is_top_corner(piece)),
        "eo": _Stage(_is_center, _get_eo_class),
        "eoline": _Stage(
            lambda face, piece: len(piece) == 1 or set(piece) in ({"D", "F"}, {"D", "B"}),
            _get_eo_class,
        ),
        "dr": _Stage(_is_center, _get_dr_class),
        "htr": _Stage(_is_center, _get_htr_class),
        "solved": _Stage(lambda face, piece: True),
    }
)
MASK_NAMES = tuple(_STAGES)


def parse_mask(text: str, puzzle: Puzzle) -> Mask:
    """Read names joined by "+", or the solved facelets with "." for each ignored sticker."""
    if MASKED_FACELET in text:
        return select_stickers(puzzle, _parse_stickers(text, puzzle))
    if isinstance(puzzle, CubePuzzle):
        return get_cube_mask(text, puzzle.size)
    if split_mask_names(text) != ["solved"]:
        raise CubewrightError(
            "mask_needs_cube",
            "the mask {value!r} is for cubes; for a {puzzle}, choose stickers to ignore",
            value=text,
            puzzle=puzzle.name,
        )
    return puzzle.full_mask


@cache
def get_cube_mask(text: str, size: int = 3) -> Mask:
    """Return what must be solved when a stage ends: "oll" includes the first two layers.

    "htr" holds for every state that half turns solve, and for five times as many others.
    """
    stages, stickers = _find_stages(text), _list_stickers(size)
    kept = [any(stage.kept(*sticker) for stage in stages) for sticker in stickers]
    mask = select_stickers(get_cube_puzzle(size), kept)
    for stage in stages:
        if stage.get_class:
            mask |= Mask([stage.get_class(*sticker) for sticker in stickers])
    return mask


def get_visible_facelets(text: str, size: int = 3) -> NDArray[np.bool_]:
    """Return which facelets of a solved cube keep their colour in a picture of the mask `text`."""
    if MASKED_FACELET in text:
        return _parse_stickers(text, get_cube_puzzle(size))
    stages = _find_stages(text)
    rules = [rule for s in stages for rule in (s.visible or s.kept, s.get_class) if rule]
    return np.array([any(rule(*sticker) for rule in rules) for sticker in _list_stickers(size)])


def mask_facelets(facelets: str, text: str) -> str:
    """Return a cube's `facelets` with MASKED_FACELET for the stickers that the mask hides."""
    size = math.isqrt(len(facelets) // 6)
    visible, stickers = _get_visible_stickers(text, size), _read_stickers(facelets, size)
    return "".join(sticker[0] if sticker in visible else MASKED_FACELET for sticker in stickers)


def mask_cube(cube: Cube, text: str, reference: Cube | None = None) -> str:
    """Like `mask_facelets`, with the last layer on top of `reference`, by default `cube` itself."""
    area = cube.size**2
    indices = get_solved_indices(reference or cube)[::area]
    reference_faces = "".join(FACES[index // area] for index in indices)
    masked = mask_facelets(cube.facelets.translate(str.maketrans(FACES, reference_faces)), text)
    return masked.translate(str.maketrans(reference_faces, FACES))


def select_stickers(puzzle: Puzzle, is_kept: ArrayLike) -> Mask:
    """Return the mask that peels off the other stickers: pieces that then look alike are alike."""
    colors = np.where(np.asarray(is_kept), puzzle.colors + 1, 0)
    if colors.all():
        return puzzle.full_mask
    labels = np.zeros(len(colors), np.intp)
    appearances: dict[tuple[str, bytes], int] = {}
    for orbit in puzzle.orbits:
        for piece in orbit.facelets:
            for index in np.flatnonzero(colors[piece]):
                appearance = orbit.name, np.roll(colors[piece], -index).tobytes()
                labels[piece[index]] = appearances.setdefault(appearance, len(appearances) + 1)
    return Mask(labels)


def ignore_pieces(names: str, puzzle: Puzzle) -> str:
    """Return the text of the mask that ignores pieces named by their colours, as in "UF,UFR"."""
    letters = np.array(list(puzzle.face_letters))[puzzle.colors]
    pieces = [piece for orbit in puzzle.orbits for piece in orbit.facelets]
    is_ignored = np.zeros(len(letters), bool)
    for name in dict.fromkeys(names.replace(",", " ").split() or [names]):
        colors = sorted(name.upper())
        if not (matches := [p for p in pieces if sorted("".join(letters[p]).upper()) == colors]):
            raise CubewrightError(
                "unknown_piece_name",
                "no piece of a {puzzle} has the colours {value!r}",
                puzzle=puzzle.name,
                value=name,
            )
        is_ignored[np.concatenate(matches)] = True
    return "".join(np.where(is_ignored, MASKED_FACELET, letters))


def split_mask_names(text: str) -> list[str]:
    names = [name.strip().lower().replace("_", "-") for name in text.split("+")]
    for name in names:
        if name not in _STAGES:
            raise CubewrightError(
                "unknown_mask",
                "mask must be {names}, got {value!r}",
                names=join_list(MASK_NAMES, "or"),
                value=text,
            )
    return list(dict.fromkeys(names))


def _find_stages(text: str) -> list[_Stage]:
    return [_STAGES[name] for name in split_mask_names(text)]


@lru_cache(maxsize=64)
def _get_visible_stickers(text: str, size: int) -> frozenset[tuple[str, str]]:
    return frozenset(compress(_list_stickers(size), get_visible_facelets(text, size)))


@cache
def _list_stickers(size: int) -> list[tuple[str, str]]:
    return _read_stickers(Cube(size).facelets, size)


def _read_stickers(facelets: str, size: int) -> list[tuple[str, str]]:
    stickers: dict[int, tuple[str, str]] = {}
    for indices in get_cubie_facelets(size).values():
        piece = "".join(sorted(facelets[index] for index in indices))
        stickers |= {index: (facelets[index], piece) for index in indices}
    return [stickers[index] for index in range(len(facelets))]


def _parse_stickers(text: str, puzzle: Puzzle) -> NDArray[np.bool_]:
    letters = "".join(text.split())
    if len(letters) != len(puzzle.colors):
        raise CubewrightError(
            "mask_length_mismatch",
            "a mask of a {puzzle} has {expected} stickers, got {actual}",
            puzzle=puzzle.name,
            expected=len(puzzle.colors),
            actual=len(letters),
        )
    for index, letter in enumerate(letters):
        expected = puzzle.face_letters[puzzle.colors[index]]
        if letter.upper() not in (MASKED_FACELET, expected.upper()):
            raise CubewrightError(
                "invalid_mask_sticker",
                "sticker {number} of the mask must be {expected} or a dot, got {value!r}",
                number=index + 1,
                expected=expected,
                value=letter,
            )
    return np.array([letter != MASKED_FACELET for letter in letters])
