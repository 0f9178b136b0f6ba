"""`cubewright search`."""

import json
import time
from itertools import islice

import click

from cubewright.cli.options import colours_option, jobs_option, puzzle_option, size_option
from cubewright.errors import CubewrightError
from cubewright.i18n import Message, PluralMessage
lazy from cubewright.cases import find_case
lazy from cubewright.puzzles.masks import ignore_pieces
lazy from cubewright.puzzles.states import read_state
lazy from cubewright.search.algorithms import AlgorithmSearch, Solution
lazy from cubewright.search.algorithms.api import find_puzzle
lazy from cubewright.search.algorithms.limits import MAX_MOVES

_SILENT_SECONDS = 3  # after which each new length is announced


@click.command(
    "search",
    epilog="STATE is moves applied to the solved puzzle, or the line that `show --as facelets`"
    " prints. Goals: solved, cross, xcross, pair-fr (or fl, bl, br), first-layer, f2l, oll-edges,"
    " oll, coll, pll, corners, edges, first-block, second-block, cmll, eo, eoline, dr, htr; several"
    " joined by +; or the solved facelets with a dot for each sticker to ignore.",
)
@click.argument("words", nargs=-1, required=True, metavar="STATE")
@puzzle_option
@size_option
@click.option("--generators", metavar="MOVES", help="The moves to use, such as R,U,F or M,U.")
@click.option("--goal", metavar="NAME", help="What to solve.  [default: solved]")
@click.option("--ignore", metavar="PIECES", help="Solve all but these pieces, such as UF,UB,UFR.")
@click.option(
    "--metric",
    type=click.Choice(["htm", "qtm", "stm"], case_sensitive=False),
    default="htm",
    show_default=True,
    help="How moves are counted.",
)
@click.option("--auf", is_flag=True, help="Allow a free turn of U before and after.")
@click.option("--inverse", is_flag=True, help="Search the inverse of the scramble.")
@click.option("--max-moves", type=int, metavar="N", help="List every algorithm up to this length.")
@click.option("--extra-moves", type=int, metavar="N", help="List up to N moves over the shortest.")
@click.option("-n", "--count", type=click.IntRange(1, 10**12), metavar="N", help="Stop after N.")
@click.option(
    "--rank",
    type=click.Choice(["length", "fingertricks"], case_sensitive=False),
    default="length",
    show_default=True,
    help="Shortest first, or easiest to turn first.",
)
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object an algorithm.")
@colours_option
def command(
    words: tuple[str, ...],
    puzzle: str | None,
    size: int | None,
    generators: str | None,
    goal: str | None,
    ignore: str | None,
    metric: str,
    auf: bool,
    inverse: bool,
    max_moves: int | None,
    extra_moves: int | None,
    count: int | None,
    rank: str,
    jobs: int | None,
    as_json: bool,
    colours: str,
) -> None:
    """List algorithms for a state, by default every shortest one.

    STATE may also be a case, such as OLL 27, T perm or COLL T3. That selects its goal and --auf.
    """
    if goal is not None and ignore is not None:
        raise click.UsageError(str(Message("goal_or_ignore", "give either --goal or --ignore")))
    text = " ".join(words)
    try:
        state = read_state(text, puzzle, size, colours)
    except CubewrightError as error:
        try:
            case = find_case(text)
        except CubewrightError:
            raise error from None
        text, goal, auf = str(case.alg.inverse()), goal or case.goal, True
        state = read_state(text, puzzle, size or case.size, colours)
    definition = find_puzzle(state)
    if ignore is not None:
        goal = ignore_pieces(ignore, definition)

    def announce_length(length: int) -> None:
        if time.monotonic() - start_time > _SILENT_SECONDS:
            message = Message("searching_length", "Searching length {length}...", length=length)
            click.echo(message, err=True)

    search = AlgorithmSearch(definition, generators, goal or "solved", metric, auf)
    solutions = search.iter_solutions(
        state if definition.is_pattern_text(text) else text,
        max_moves=max_moves,
        extra_moves=extra_moves,
        inverse=inverse,
        rank=rank,
        jobs=jobs,
        on_length=announce_length,
    )
    start_time, solution = time.monotonic(), None
    for solution in islice(solutions, count):
        if not str(solution) and not as_json:
            click.echo(Message("goal_already_reached", "The goal is already reached."), err=True)
        click.echo(_format_json(solution) if as_json else str(solution))
    if solution is None:
        raise CubewrightError(
            PluralMessage(
                "no_algorithm",
                "no algorithm of at most {count} move reaches the goal",
                "no algorithm of at most {count} moves reaches the goal",
                count=MAX_MOVES if max_moves is None else max_moves,
            )
        )


def _format_json(solution: Solution) -> str:
    return json.dumps(
        {"algorithm": str(solution), "length": solution.length, "cost": solution.finger_trick_cost}
    )
