"""Reject facelet strings that no move sequence reaches, and locate the facelets at fault."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from cubewright.cube.colours import COLOUR_MESSAGES, Colours
from cubewright.cube.errors import ImpossibleCubeError
from cubewright.cube.geometry import (
    FACES,
    get_cubie_facelets,
    get_orientations,
    get_piece_facelets,
)
from cubewright.cube.pieces import (
    CORNERS,
    EDGES,
    PIECES_BY_LETTERS,
    Pieces,
    get_centres,
    get_facelets_by_piece,
    get_valid_centres,
    read_pieces,
    relabel_by_centres,
)
from cubewright.i18n import Message, PluralMessage, join_list
from cubewright.puzzle.permutations import is_odd

_MAX_LISTED_POSITIONS = 4

FACE_NAMES = {
    "U": Message("side_top", "top"),
    "R": Message("side_right", "right"),
    "F": Message("side_front", "front"),
    "D": Message("side_bottom", "bottom"),
    "L": Message("side_left", "left"),
    "B": Message("side_back", "back"),
}


def validate_facelets(facelets: str, size: int, colours: Colours) -> Pieces:
    """Return the pieces of a solvable cube. Raise `ImpossibleCubeError` for any other."""
    try:
        return _validate_structure(facelets, size, colours)
    except ImpossibleCubeError:
        # A wrong colour count always breaks a piece rule, and is the clearer diagnosis.
        if any(facelets.count(face) != size**2 for face in FACES):
            raise _diagnose_colour_counts(facelets, size, colours) from None
        raise


def validate_pieces(pieces: Pieces, size: int) -> Pieces:
    """Return `pieces` of a solvable 2x2 or 3x3, as tuples and with reduced orientations."""
    corners, twists, edges, flips = (tuple(map(int, values)) for values in pieces)
    for permutation, orientations, count in (corners, twists, 8), (edges, flips, size % 2 * 12):
        if sorted(permutation) != list(range(count)) or len(orientations) != count:
            message = Message(
                "invalid_pieces",
                "a cube has corners 0 to 7 and edges 0 to 11, each once and with an orientation",
            )
            raise ImpossibleCubeError(message)
    twists, flips = tuple([twist % 3 for twist in twists]), tuple([flip % 2 for flip in flips])
    pieces = Pieces(corners, twists, edges, flips)
    _validate_invariants(pieces, size)
    return pieces


def describe_facelet(index: int, size: int) -> Message:
    face, offset = divmod(index, size**2)
    row, column = divmod(offset, size)
    return Message(
        "facelet_position",
        "row {row}, column {column} of the {face} face",
        row=row + 1,
        column=column + 1,
        face=FACE_NAMES[FACES[face]],
    )


def _validate_structure(facelets: str, size: int, colours: Colours) -> Pieces:
    if get_centres(facelets, size) not in get_valid_centres():
        raise _diagnose_centres(facelets, size, colours)
    try:
        pieces = read_pieces(facelets, size)
    except KeyError:
        raise _diagnose_unknown_pieces(facelets, size, colours) from None
    corners, _, edges, _ = pieces
    if len(set(corners)) < len(corners) or len(set(edges)) < len(edges):
        raise _diagnose_duplicate_piece(facelets, size, colours)
    _validate_invariants(pieces, size)
    if size > 3:
        _validate_orbits(facelets, size, colours)
    return pieces


def _validate_invariants(pieces: Pieces, size: int) -> None:
    corners, twists, edges, flips = pieces
    if sum(twists) % 3:
        fault = Message("twisted_corner", "one corner is twisted")
        raise _diagnose_orientation(fault, CORNERS, twists, size)
    if sum(flips) % 2:
        fault = Message("flipped_edge", "one edge is flipped")
        raise _diagnose_orientation(fault, EDGES, flips, size)
    if edges and is_odd(corners) != is_odd(edges):
        raise _diagnose_parity(pieces, size)


def _diagnose_colour_counts(facelets: str, size: int, colours: Colours) -> ImpossibleCubeError:
    counts = Counter({face: facelets.count(face) for face in FACES}).most_common()
    wrong_counts = [
        PluralMessage(
            "colour_count",
            "{colour} appears once",
            "{colour} appears {count} times",
            count=count,
            colour=_get_colour_names(face, colours)[0],
        )
        for face, count in counts
        if count != size**2
    ]
    params = {"counts": join_list(wrong_counts), "expected": size**2}
    suspects = _find_surplus_facelets(facelets, size)
    missing_face, missing_count = counts[-1]
    if len(wrong_counts) == 2 and missing_count == size**2 - 1:
        candidates = tuple(
            index
            for index in suspects
            if facelets[index] == counts[0][0]
            and _is_solvable(facelets[:index] + missing_face + facelets[index + 1 :], size, colours)
        )
        if candidates:
            message = Message(
                "wrong_sticker",
                "{counts}, but a cube has {expected} of each colour: check {positions}",
                positions=join_list((describe_facelet(index, size) for index in candidates), "or"),
                **params,
            )
            return ImpossibleCubeError(message, candidates)
    if get_centres(facelets, size) in get_valid_centres():
        suspects = _get_facelet_indices(_find_unknown_pieces(facelets, size), size) or suspects
    message = Message(
        "wrong_colour_counts", "{counts}, but a cube has {expected} of each colour", **params
    )
    return ImpossibleCubeError(message, suspects)


def _find_surplus_facelets(facelets: str, size: int) -> tuple[int, ...]:
    """Return the indices of the facelets whose colour fills more than a sixth of their orbit."""
    orbits = get_orientations(size).min(axis=0).tolist()
    keys = list(zip(orbits, facelets, strict=True))
    orbit_sizes, counts = Counter(orbits), Counter(keys)
    return tuple(index for index, key in enumerate(keys) if 6 * counts[key] > orbit_sizes[key[0]])


def _is_solvable(facelets: str, size: int, colours: Colours) -> bool:
    try:
        _validate_structure(facelets, size, colours)
    except ImpossibleCubeError:
        return False
    return True


def _diagnose_centres(facelets: str, size: int, colours: Colours) -> ImpossibleCubeError:
    message = Message(
        "impossible_centres",
        "the centres are {colours} (top, right, front, bottom, left, back),"
        " and no way of holding the cube gives that",
        colours=join_list(_get_colour_names(get_centres(facelets, size), colours)),
    )
    return ImpossibleCubeError(message, tuple(get_piece_facelets(size, face)[0] for face in FACES))


def _read_piece_letters(facelets: str, size: int) -> dict[str, tuple[str, ...]]:
    return {
        position: tuple(facelets[index] for index in indices)
        for position, indices in get_facelets_by_piece(size).items()
    }


def _find_unknown_pieces(facelets: str, size: int) -> list[str]:
    """Return the positions whose letters match no corner or edge."""
    piece_letters = _read_piece_letters(relabel_by_centres(facelets, size), size)
    return [
        position for position, letters in piece_letters.items() if letters not in PIECES_BY_LETTERS
    ]


def _diagnose_unknown_pieces(facelets: str, size: int, colours: Colours) -> ImpossibleCubeError:
    first, *others = positions = _find_unknown_pieces(facelets, size)
    letters = _read_piece_letters(facelets, size)[first]
    params = {
        "position": _describe_position(first),
        "colours": join_list(_get_colour_names(letters, colours)),
    }
    if letters[::-1] in PIECES_BY_LETTERS:
        message = Message(
            "mirrored_corner",
            "the {position} is {colours}, and that piece does not exist"
            " with its colours in that order",
            **params,
        )
    else:
        message = Message(
            "unknown_piece", "the {position} is {colours}, and that piece does not exist", **params
        )
    if others:
        message = Message(
            "unknown_pieces",
            "{fault}; check also the {positions}",
            fault=message,
            positions=join_list(map(_describe_position, others[: _MAX_LISTED_POSITIONS - 1])),
        )
    return ImpossibleCubeError(message, _get_facelet_indices(positions, size))


def _diagnose_duplicate_piece(facelets: str, size: int, colours: Colours) -> ImpossibleCubeError:
    pieces = {
        position: tuple(sorted(letters))
        for position, letters in _read_piece_letters(facelets, size).items()
    }
    [(duplicate, _)] = Counter(pieces.values()).most_common(1)
    positions = [position for position, piece in pieces.items() if piece == duplicate]
    message = Message(
        "duplicate_piece",
        "the {colours} piece appears more than once: as the {positions}",
        colours="-".join(_get_colour_names(duplicate, colours)),
        positions=join_list(map(_describe_position, positions)),
    )
    return ImpossibleCubeError(message, _get_facelet_indices(positions, size))


def _diagnose_orientation(
    fault: Message, positions: tuple[str, ...], orientations: tuple[int, ...], size: int
) -> ImpossibleCubeError:
    misoriented = [name for name, value in zip(positions, orientations, strict=True) if value]
    if len(misoriented) == 1:
        position = _describe_position(misoriented[0])
        message = Message(
            "misoriented_piece", "{fault}: the {position}", fault=fault, position=position
        )
        return ImpossibleCubeError(message, _get_facelet_indices(misoriented, size))
    message = Message(
        "orientation_sum",
        "{fault}, and it could be any of them: check their stickers, or turn one in its place",
        fault=fault,
    )
    return ImpossibleCubeError(message, _get_facelet_indices(positions, size))


def _diagnose_parity(pieces: Pieces, size: int) -> ImpossibleCubeError:
    orbits = ((CORNERS, pieces.corner_permutation), (EDGES, pieces.edge_permutation))
    unsolved = [
        positions[index]
        for positions, permutation in orbits
        for index, piece in enumerate(permutation)
        if piece != index
    ]
    if len(unsolved) == 2:
        message = Message(
            "swapped_pieces",
            "two pieces are swapped: the {first} and the {second}",
            first=_describe_position(unsolved[0]),
            second=_describe_position(unsolved[1]),
        )
    else:
        message = Message(
            "permutation_parity",
            "two pieces are swapped, and they could be any two:"
            " check the stickers, or take out two edges and swap them",
        )
    return ImpossibleCubeError(message, _get_facelet_indices(unsolved, size))


@cache
def _get_orbits(size: int) -> list[list[tuple[int, ...]]]:
    """Return each edge and centre orbit, as the facelet indices of its oriented positions."""
    orbits, visited = [], set[int]()
    for indices in get_cubie_facelets(size).values():
        if len(indices) < 3 and indices[0] not in visited:
            orbit = sorted(set(map(tuple, get_orientations(size)[:, indices].tolist())))
            visited.update(*orbit)
            orbits.append(orbit)
    return orbits


def _validate_orbits(facelets: str, size: int, colours: Colours) -> None:
    for orbit in _get_orbits(size):
        remaining = Counter(
            tuple(FACES[index // size**2] for index in indices) for indices in orbit
        )
        for indices in orbit:
            letters = tuple(facelets[index] for index in indices)
            remaining[letters] -= 1
            if remaining[letters] >= 0:
                continue
            params = {
                "colours": "-".join(_get_colour_names(letters, colours)),
                "position": describe_facelet(indices[0], size),
            }
            if len(indices) == 1:
                message = Message(
                    "surplus_centre",
                    "there is one {colours} centre too many of the kind at {position}",
                    **params,
                )
            else:
                message = Message(
                    "surplus_edge",
                    "there is one {colours} edge too many of the kind at {position}",
                    **params,
                )
            raise ImpossibleCubeError(message, indices)


def _describe_position(position: str) -> Message:
    faces = "-".join(str(FACE_NAMES[face]) for face in position)
    if len(position) == 3:
        return Message("corner_position", "{faces} corner", faces=faces)
    return Message("edge_position", "{faces} edge", faces=faces)


def _get_colour_names(letters: Iterable[str], colours: Colours) -> list[str]:
    return [str(COLOUR_MESSAGES[colours.names[FACES.index(letter)]]) for letter in letters]


def _get_facelet_indices(positions: Iterable[str], size: int) -> tuple[int, ...]:
    return tuple(index for position in positions for index in get_facelets_by_piece(size)[position])
