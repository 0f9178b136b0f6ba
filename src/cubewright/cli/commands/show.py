import os

import click

from cubewright.cli.options import (
    PUZZLE_HELP,
    colours_option,
    cube_argument,
    puzzle_option,
    size_option,
)
lazy from cubewright.cube import Alg, Colours, Cube
lazy from cubewright.cube.facelets import looks_like_facelets
lazy from cubewright.pictures.terminal import (
    format_cubies,
    format_net,
    format_orbits,
    format_pattern_net,
    format_pieces,
)
lazy from cubewright.puzzles.states import read_state

VIEWS = ("net", "facelets", "labels", "pieces", "cubies")


@click.command("show", epilog=PUZZLE_HELP)
@cube_argument
@puzzle_option
@size_option
@click.option("--as", "view", type=click.Choice(VIEWS), default="net", show_default=True)
@colours_option
@click.option("--inner-slices", is_flag=True, help="Read r as the second layer alone, not as Rw.")
def command(
    cube: str, puzzle: str | None, size: int | None, view: str, colours: str, inner_slices: bool
) -> None:
    """Print a cube or another puzzle."""
    scheme = Colours.read(colours)
    is_inner = inner_slices and not looks_like_facelets(cube, size)
    state = read_state(Alg(cube, lowercase="inner") if is_inner else cube, puzzle, size, scheme)
    ansi = not os.environ.get("NO_COLOR")  # click drops colours where the output is not a terminal
    if view == "facelets":
        click.echo(state.facelets)
    elif not isinstance(state, Cube):
        if view not in ("net", "pieces"):
            raise click.UsageError(f"--as {view} applies only to a cube")
        click.echo(format_pattern_net(state, ansi=ansi) if view == "net" else format_orbits(state))
    elif view == "pieces":
        click.echo(format_pieces(state))
    elif view == "cubies":
        click.echo(format_cubies(state, scheme))
    else:
        click.echo(format_net(state, scheme, labels=view == "labels", ansi=ansi))
