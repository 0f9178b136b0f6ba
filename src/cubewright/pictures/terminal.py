"""A puzzle as text. Colour is added to the letters, so all of it reads without colour too."""

from collections.abc import Iterable
from itertools import batched, groupby, zip_longest

import numpy as np
lazy from rich.color import Color, ColorSystem
lazy from rich.style import Style

from cubewright.cube import DEFAULT_COLOURS, FACES, Colours, Cube
from cubewright.cube.cubies import SIDES
from cubewright.cube.geometry import get_cubie_facelets
from cubewright.cube.pieces import CORNERS, EDGES
from cubewright.pictures.layout import get_net_cells
from cubewright.puzzle.colors import COLORS
from cubewright.puzzle.definition import Pattern
from cubewright.puzzle.geometry import Indices, Points
from cubewright.puzzle.polyhedral import PolyhedralPuzzle
lazy from cubewright.puzzles.clock import Clock
lazy from cubewright.puzzles.square1 import LAYER_SIZE, MIDDLE_FACELET, WEDGE_COUNT

_FACE_COLUMNS = 13
_COLUMNS_PER_STICKER, _ROWS_PER_STICKER = 2.7, 1.5


def format_net(
    cube: Cube, colours: Colours = DEFAULT_COLOURS, *, labels: bool = False, ansi: bool = False
) -> str:
    """The net, with each sticker's colour letter or, with `labels`, its label."""
    faces = [FACES.index(face) for face in cube.facelets]
    cell_texts = cube.labels(colours) if labels else [colours.letters[face] for face in faces]
    size, width = cube.size, max(map(len, cell_texts))
    grid = [[" " * (width + 2)] * 4 * size for _ in range(3 * size)]
    for (column, row), face, text in zip(get_net_cells(size), faces, cell_texts, strict=True):
        cell = f" {text:<{width}} "
        grid[row][column] = _colourise(cell, colours.rgb[face]) if ansi else cell
    lines = [
        " ".join("".join(face) for face in batched(row, size, strict=True)).rstrip() for row in grid
    ]
    return "\n\n".join("\n".join(band) for band in batched(lines, size, strict=True))


def format_pattern_net(pattern: Pattern, *, ansi: bool = False) -> str:
    """Each face under its name, as it lies in the net; or Clock's dials, or Square-1's layers."""
    puzzle, cell_texts = pattern.puzzle, []
    if isinstance(puzzle, Clock):
        return _format_dials(pattern)
    for name, letter in zip(puzzle.color_names, puzzle.color_letters, strict=True):
        red, green, blue = bytes.fromhex(COLORS[name].hex[1:])
        cell_texts.append(_colourise(f"{letter} ", (red, green, blue)) if ansi else f"{letter} ")
    if not isinstance(puzzle, PolyhedralPuzzle):
        return _format_layers(pattern, cell_texts)
    geometry = puzzle.geometry
    centres = np.array([(p.min(axis=0) + p.max(axis=0)) / 2 for p in geometry.net_polygons])
    blocks = []
    for face, name in enumerate(geometry.face_names):
        points = centres[geometry.faces == face] / geometry.sticker_width
        cells = _find_grid_cells(points - points.min(axis=0))
        grid = np.full((cells[:, 1].max() + 2, _FACE_COLUMNS), " ", object)
        grid[0, : len(name) + 1] = [*name, ":"]
        for (column, row), color in zip(cells, pattern.colors[geometry.faces == face], strict=True):
            grid[row + 1, column : column + 2] = cell_texts[color], ""
        blocks.append(["".join(row) for row in grid])
    bands = (
        zip_longest(*band, fillvalue=" " * _FACE_COLUMNS)
        for band in batched(blocks, 4 if len(blocks) % 4 == 0 else 6, strict=False)
    )
    return "\n\n".join("\n".join("".join(line).rstrip() for line in band) for band in bands)


def _format_dials(pattern: Pattern) -> str:
    blocks = []
    for name, hours in (side.split(":") for side in pattern.facelets.split("/")):
        rows = batched(hours.split(","), 3, strict=True)
        blocks.append([f"{name}:", *(" ".join(f"{hour:>2}" for hour in row) for row in rows)])
    return "\n".join(f"{front:<{_FACE_COLUMNS}}{back}" for front, back in zip(*blocks, strict=True))


def _format_layers(pattern: Pattern, cell_texts: list[str]) -> str:
    """Unroll each layer clockwise from the cut: the caps above the sides, spaced by piece."""
    names, cells = pattern.facelets, [cell_texts[color] for color in pattern.colors]
    bands = []
    for label, start in ("U", 0), ("D", LAYER_SIZE):
        wedges = range(start, start + LAYER_SIZE)
        pieces = [list(piece) for _, piece in groupby(wedges, names.__getitem__)]
        caps, sides = (
            "  ".join("".join(cells[wedge + offset] for wedge in piece) for piece in pieces)
            for offset in (0, WEDGE_COUNT)
        )
        bands.append(f"{label}: {caps.rstrip()}\n   {sides.rstrip()}")
    front_left = cell_texts[pattern.puzzle.colors[MIDDLE_FACELET]]
    return f"\n\nE: {front_left}  {cells[MIDDLE_FACELET].rstrip()}\n\n".join(bands)


def _find_grid_cells(points: Points) -> Indices:
    """Return a column and a row for each sticker centre of one face."""
    x, y = points.round(6).T
    columns = np.rint((x - x.max() / 2) * _COLUMNS_PER_STICKER) + _FACE_COLUMNS // 2 - 2
    rows = np.unique(np.rint(y * _ROWS_PER_STICKER), return_inverse=True)[1]
    return np.stack([columns.astype(np.intp), rows], axis=1)


def format_orbits(pattern: Pattern) -> str:
    """For each position of each orbit: the piece's index and its orientation."""
    tables = []
    for orbit in pattern.puzzle.orbits:
        rows = zip(("permutation", "orientation"), pattern.get_orbit_state(orbit.name), strict=True)
        tables.append("\n".join([orbit.name, *(_format_row(*row) for row in rows)]))
    return "\n\n".join(tables)


def _format_row(title: str, values: Iterable[object]) -> str:
    return f"{title:<12}" + "".join(f"{value:>4}" for value in values)


def format_pieces(cube: Cube) -> str:
    """For each position: the piece, its index and its orientation."""
    corners, twists, edges, flips = cube.pieces
    tables = []
    for kind, names, permutation, orientations in (
        ("corner", CORNERS, corners, twists),
        ("edge", EDGES, edges, flips),
    ):
        rows = {
            f"{kind} place": names,
            "piece": [names[piece] for piece in permutation],
            "permutation": permutation,
            "orientation": orientations,
        }
        if permutation:
            tables.append("\n".join(_format_row(*row) for row in rows.items()))
    return "\n\n".join(tables)


def format_cubies(cube: Cube, colours: Colours = DEFAULT_COLOURS) -> str:
    """One line per cubie: its layers, its mask and its six RGBA colours."""
    lines = [" x  y  z  mask  " + " ".join(f"{side:<8}" for side in SIDES).rstrip()]
    for (x, y, z), cubie in zip(get_cubie_facelets(cube.size), cube.cubies(colours), strict=True):
        sides = " ".join(f"{colour:08X}" for colour in cubie.colours)
        lines.append(f"{x:>2} {y:>2} {z:>2}  {cubie.mask:>4}  {sides}")
    return "\n".join(lines)


def _colourise(text: str, rgb: tuple[int, int, int]) -> str:
    red, green, blue = rgb
    foreground = "#000000" if 2 * red + 5 * green + blue > 850 else "#ffffff"
    # 256 colours, because not every terminal has more.
    style = Style(color=foreground, bgcolor=Color.from_rgb(*rgb))
    return style.render(text, color_system=ColorSystem.EIGHT_BIT)
