"""`cubewright solve`."""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from cubewright.cli.options import (
    PUZZLE_HELP,
    colours_option,
    jobs_option,
    language_option,
    puzzle_option,
    scheduler_option,
    size_option,
)
from cubewright.errors import CubewrightError
from cubewright.i18n import Message, PluralMessage, bind_language
lazy from cubewright.cli.cube_reader import iter_line_batches
lazy from cubewright.cli.scan_output import describe_scanned_cube, scan_image_arguments
lazy from cubewright.cli.solve_output import describe_result, format_result, solve_lines
lazy from cubewright.cube import Colours
lazy from cubewright.runtime.parallel import map_in_order
lazy from cubewright.solvers import SearchInterrupted
lazy from cubewright.solvers.api import solve_batch
lazy from cubewright.solvers.batch import check_options, get_batch_size, split_big_cubes
lazy from cubewright.solvers.options import SolveOptions

_INTERRUPTED_EXIT_STATUS = 130


@click.command("solve", epilog=PUZZLE_HELP)
@click.argument("cube", nargs=-1, metavar="[CUBE]")
@click.option("--file", type=click.File("rb"), help="Solve one cube a line; - is standard input.")
@click.option("--max-moves", type=int, metavar="N", help="Never print more moves than this.")
@click.option("--seconds", type=float, metavar="T", help="Keep shortening for this long a cube.")
@click.option(
    "--method",
    type=click.Choice(["beginner", "cfop"], case_sensitive=False),
    help="Solve as a person would, in steps.",
)
@click.option(
    "--cross", metavar="COLOUR", help="The colour that a method starts with.  [default: white]"
)
@click.option("--optimal", is_flag=True, help="Prove that the solution is a shortest one.")
@click.option("--generators", metavar="MOVES", help="Use only these moves, such as U,R,F,D,L.")
@puzzle_option
@size_option
@jobs_option
@scheduler_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a cube.")
@colours_option
@language_option
def command(
    cube: tuple[str, ...],
    file: BinaryIO | None,
    max_moves: int | None,
    seconds: float | None,
    method: str | None,
    cross: str | None,
    optimal: bool,
    generators: str | None,
    puzzle: str | None,
    size: int | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    colours: str,
) -> None:
    """Print moves that solve a cube or another puzzle.

    CUBE may also be six photos or their directory, as for `scan`.
    """
    if bool(cube) == bool(file):
        raise click.UsageError(str(Message("cube_or_file", "give either a CUBE or --file")))
    if (scanned_cube := scan_image_arguments(cube, size, colours)) is not None:
        cube = (scanned_cube.facelets,)
        if not (as_json or method):  # a lesson says how to hold the cube
            click.echo(describe_scanned_cube(scanned_cube, colours), err=True)
    if len(cube) == 1 and (cube[0] == "-" or ("." in cube[0] and Path(cube[0]).is_file())):
        message = Message(
            "cube_is_file", "to solve the cubes in a file, write --file {path}", path=cube[0]
        )
        raise click.UsageError(str(message))
    jobs_per_cube = 1 if file else jobs
    options = SolveOptions(
        max_moves,
        seconds,
        method,
        optimal,
        jobs_per_cube,
        size,
        Colours.read(colours),
        cross,
        puzzle,
        generators,
    )
    if file:
        _solve_file(options, file, as_json, jobs, scheduler)
    else:
        _solve_cube(options, " ".join(cube), as_json, scheduler)


def _solve_cube(options: SolveOptions, cube: str, as_json: bool, scheduler: str | None) -> None:
    is_interrupted = False
    try:
        if scheduler:
            [[result]] = map_in_order(partial(solve_batch, options), [[cube]], scheduler=scheduler)
        else:
            [result] = solve_batch(options, [cube])
    except SearchInterrupted as interruption:
        result, is_interrupted = interruption.best, True
    if isinstance(result, CubewrightError):
        raise result
    if not as_json and (description := describe_result(result)):
        click.echo(description, err=True)
    click.echo(format_result(result, as_json))
    if is_interrupted:
        raise SystemExit(_INTERRUPTED_EXIT_STATUS)


def _solve_file(
    options: SolveOptions, file: BinaryIO, as_json: bool, jobs: int | None, scheduler: str | None
) -> None:
    check_options(options)
    batches = iter_line_batches(file, get_batch_size(options, scheduler), options.puzzle)
    outputs = map_in_order(
        bind_language(partial(solve_lines, options, as_json)),
        split_big_cubes(batches, lambda line: line.cube),
        jobs=jobs,
        scheduler=scheduler,
        items_may_block=True,
    )
    error_count = 0
    with closing(outputs):
        for output in outputs:
            click.echo(output.stdout, nl=False)
            error_count += output.error_count
            # On a terminal, the errors have just been shown among the solutions.
            if output.stderr_lines and not (sys.stdout.isatty() and output.error_count):
                click.echo("\n".join(output.stderr_lines), err=True)
    if error_count:
        raise CubewrightError(
            PluralMessage(
                "lines_not_solved",
                "{count} line could not be solved",
                "{count:,} lines could not be solved",
                count=error_count,
            )
        )
