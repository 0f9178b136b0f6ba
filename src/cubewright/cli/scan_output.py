"""Scans on the command line: image arguments, and the report of an uncertain result."""

import re
from pathlib import Path

import click

from cubewright.cli.links import build_page_url
from cubewright.cube import FACES, Colours, Cube
from cubewright.cube.colours import COLOUR_MESSAGES
from cubewright.cube.validation import describe_facelet
from cubewright.errors import CubewrightError
from cubewright.i18n import Message
from cubewright.vision.face import IMAGE_SUFFIXES
lazy from cubewright.pictures.terminal import format_net
lazy from cubewright.vision import Scan, scan_cube

_MOVES = re.compile(r"(?:[URFDLBMESxyz][w2' ]*)*")


def scan_image_arguments(words: tuple[str, ...], size: int | None, colours: str) -> Cube | None:
    """Scan image files or their directory. Return None for other arguments."""
    # `R` is a move even beside a directory of that name, which can be written `./R`.
    is_directory = len(words) == 1 and not _MOVES.fullmatch(words[0]) and Path(words[0]).is_dir()
    if not is_directory and not any(word.lower().endswith(IMAGE_SUFFIXES) for word in words):
        return None
    scan = scan_cube(words, size, colours)
    require_certain_scan(scan, colours)
    return scan.cube


def describe_scanned_cube(cube: Cube, colours: str) -> Message:
    """Say how to hold `cube`, whose orientation may differ from that of the photos."""
    scheme, area = Colours.read(colours), cube.size**2
    corner_indices = area - 1, area, 2 * area + cube.size - 1  # on U, R and F
    top, right, front = (_name_colour(cube.facelets[index], scheme) for index in corner_indices)
    return Message(
        "scan_orientation",
        "Hold the cube so that its top front right corner has {top} on top, {front} in front and"
        " {right} on the right.\nFor a guided solution, run `cubewright` and open {url}",
        top=top,
        front=front,
        right=right,
        url=build_page_url("/cube", size=cube.size, tab="solve", cube=cube.facelets),
    )


def require_certain_scan(scan: Scan, colours: str) -> None:
    """Print the best guess and the stickers to check, then raise the scan's warning, if any."""
    if scan.warning is None:
        return
    scheme, facelets = Colours.read(colours), scan.cube.facelets
    lines = [
        format_net(scan.cube, scheme),
        Message("scan_best_guess", "Best guess: {facelets}", facelets=facelets),
    ]
    if len(scan.uncertain_facelets) == len(facelets):
        lines.append(Message("scan_check_all", "Check every sticker."))
    else:
        lines += [
            Message(
                "scan_check_facelet",
                "Check {position}: read as {colour}",
                position=describe_facelet(index, scan.cube.size),
                colour=_name_colour(facelets[index], scheme),
            )
            for index in scan.uncertain_facelets
        ]
    click.echo("\n".join(map(str, lines)), err=True)
    raise CubewrightError(scan.warning)


def _name_colour(face: str, scheme: Colours) -> Message:
    return COLOUR_MESSAGES[scheme.names[FACES.index(face)]]
