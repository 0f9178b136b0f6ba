from typing import Any

import click

from cubewright.cli.options import (
    PUZZLE_HELP,
    colours_option,
    cube_argument,
    puzzle_option,
    size_option,
)
lazy from cubewright.pictures import draw
lazy from cubewright.puzzles.masks import MASK_NAMES


class _MaskOption(click.Option):
    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        """List the names only here, because their module imports NumPy and every puzzle."""
        self.help = f"Grey all but a stage's stickers: {', '.join(MASK_NAMES)}."
        return super().get_help_record(ctx)


@click.command("draw", epilog=PUZZLE_HELP)
@cube_argument
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, allow_dash=True),
    help="A name that ends in .svg or .png, or - for SVG on standard output.",
)
@click.option(
    "--view",
    type=click.Choice(("net", "3d", "top"), case_sensitive=False),
    default="net",
    show_default=True,
    help="All six faces, the cube in perspective, or the last layer from above.",
)
@puzzle_option
@size_option
@colours_option
@click.option("--mask", cls=_MaskOption, metavar="STAGE")
@click.option("--case", is_flag=True, help="Draw the position that the moves solve.")
@click.option("--arrows", is_flag=True, help="Show where the moves carry each piece.")
@click.option(
    "--azimuth",
    type=float,
    metavar="DEGREES",
    help="In 3d, 0 faces F and 90 faces R.  [default: 35]",
)
@click.option(
    "--elevation", type=float, metavar="DEGREES", help="In 3d, below 0 sees D.  [default: 30]"
)
@click.option("--width", type=int, metavar="PIXELS", help="From 16 to 4096.")
def command(cube: str, output: str, **options: Any) -> None:
    """Draw a diagram of a cube or another puzzle, as SVG or PNG."""
    specified = {name: value for name, value in options.items() if value is not None}
    if specified["view"] != "3d" and specified.keys() & {"azimuth", "elevation"}:
        raise click.UsageError("--azimuth and --elevation go with --view 3d")
    diagram = draw(cube, **specified)
    if output == "-":
        click.echo(diagram.svg)
    else:
        diagram.save(output)
