"""`cubewright scramble`."""

from typing import Any

import click

from cubewright.cli.options import cases_option, cross_option, jobs_option, scheduler_option
lazy from cubewright.events import EVENTS
lazy from cubewright.runtime.parallel import iter_growing_batches
lazy from cubewright.scrambles import scramble_many

EPILOG = """\b
Random state:  333 222 444 333oh 333bf 333fm 333mbf 444bf pyram skewb clock sq1 fto
Random moves:  555 666 777 555bf minx
Training:      333cross 333f2l 333pair 333ll 333oll 333pll 333oll2 333pll2 333coll
               333cmll 333zbll 222cll 333edges 333corners

Names such as 4x4, OH and PLL work too. In 333mbf each line is one cube. These scrambles are for
practice: they are not official."""


def _complete_event(_context: click.Context, _argument: click.Parameter, prefix: str) -> list[str]:
    return [id for id in EVENTS if id.startswith(prefix)]


@click.command("scramble", epilog=EPILOG)
@click.argument("event", default="333", shell_complete=_complete_event)
@click.option("-n", "--count", type=int, default=1, metavar="N", help="How many.  [default: 1]")
@click.option("--seed", metavar="S", help="Any number or word; the same one repeats a run.")
@click.option("--moves", type=int, metavar="N", help="N random moves, not a random state.")
@click.option("--quarter-turns", type=int, metavar="N", help="The same, with a half turn as 2.")
@cases_option
@cross_option
@jobs_option
@scheduler_option
def command(event: str, count: int, **options: Any) -> None:
    """Print scrambles for EVENT (by default 333), one a line."""
    for lines in iter_growing_batches(map(str, scramble_many(event, count, **options)), 256):
        click.echo("\n".join(lines))
