"""Arguments and options that several commands share."""

lazy import logging

import click

from cubewright.i18n import LANGUAGES, use_language


def _silence_dask(context: click.Context, _option: click.Parameter, address: str | None) -> object:
    """Dask logs tracebacks for failures that the command itself reports."""
    if address:
        logging.disable()
        context.call_on_close(lambda: logging.disable(logging.NOTSET))
    return address


def _select_language(context: click.Context, _option: click.Parameter, language: str) -> None:
    context.with_resource(use_language(language))


CUBE_HELP = """CUBE is moves applied to a solved cube, such as "R U R' U'", or its stickers as face
or colour letters: the faces U R F D L B, each row by row."""
PUZZLE_HELP = f"""{CUBE_HELP} With --puzzle, it is that puzzle's moves, or the line that
`show --as facelets` prints."""

# Unquoted moves arrive as several words.
cube_argument = click.argument(
    "cube", nargs=-1, metavar="[CUBE]", callback=lambda _context, _argument, words: " ".join(words)
)
size_option = click.option(
    "--size", type=int, metavar="N", help="Layers, from 2 to 33.  [default: 3, or by the stickers]"
)
puzzle_option = click.option(
    "--puzzle", metavar="ID", help="222 to 777, pyram, skewb, minx, fto, sq1 or clock."
)
colours_option = click.option(
    "--colours",
    default="western",
    metavar="SCHEME",
    help="western (the default), japanese, yellow-top, six names or #rrggbb colours for"
    " U,R,F,D,L,B, or changes such as U=black.",
)
language_option = click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="en",
    metavar="TAG",
    callback=_select_language,
    expose_value=False,
    help=f"The language of the text: {', '.join(LANGUAGES)}.  [default: en]",
)
jobs_option = click.option(
    "--jobs", type=int, metavar="N", help="Threads to use.  [default: one for each core]"
)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_silence_dask,
    help="Do the work on this Dask cluster: tcp://HOST:8786.",
)
cases_option = click.option(
    "--cases", multiple=True, metavar="LIST", help="Cases or groups, such as 21,27 or T,Ua."
)
cross_option = click.option(
    "--cross", type=int, metavar="N", help="In 333cross, 1 to 8 moves.  [default: 5]"
)
