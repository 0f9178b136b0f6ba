from typing import Any

import click

from cubewright.cli.options import cases_option, colours_option, cross_option, language_option
lazy from cubewright.pictures import scramble_sheet


@click.command("sheet")
@click.argument("events", nargs=-1, metavar="[EVENT]...")
@click.option(
    "-o",
    "--output",
    "path",
    required=True,
    type=click.Path(dir_okay=False),
    help="A name that ends in .html: open it in a browser, and print.",
)
@click.option("-n", "--count", type=int, help="Scrambles for each group.  [default: one round]")
@click.option("--extras", type=int, help="Spare scrambles.  [default: 2; 0 in fewest moves]")
@click.option("--cubes", type=int, metavar="N", help="In a multi-blind attempt.  [default: 5]")
@click.option("--groups", default=1, show_default=True, help="Each has its own page of scrambles.")
@click.option("--rounds", default=1, show_default=True, help="Each has its own groups.")
@click.option("--title", default="", help="The heading, such as the club's name.")
@click.option("--seed", metavar="S", help="The same seed gives the same scrambles.")
@click.option("--moves", type=int, metavar="N", help="Scramble with N random moves.")
@click.option("--quarter-turns", type=int, metavar="N", help="Or with N random quarter turns.")
@cases_option
@cross_option
@colours_option
@language_option
def command(events: tuple[str, ...], **options: Any) -> None:
    """Write a printable sheet of scrambles with their pictures.

    EVENT is a WCA id, by default 333, or `all` for a whole competition.
    """
    scramble_sheet(",".join(events) or "333", **options)
