"""The `cubewright` command. A new subcommand is added to `COMMANDS`."""

import atexit
import gc
from typing import Any

import click

from cubewright.cli.commands import (
    algorithms,
    analyze,
    app,
    draw,
    export,
    film,
    import_,
    purge,
    restore,
    scan,
    scramble,
    search,
    sheet,
    show,
    solve,
    stats,
)
from cubewright.errors import CubewrightError
from cubewright.i18n import Message

COMMANDS = (
    analyze.command,
    algorithms.command,
    app.command,
    draw.command,
    export.command,
    film.command,
    import_.command,
    purge.command,
    restore.command,
    scan.command,
    scramble.command,
    search.command,
    sheet.command,
    show.command,
    solve.command,
    stats.command,
)


class _ErrorReportingGroup(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Report errors as messages, without a traceback."""
        try:
            return super().invoke(ctx)
        except CubewrightError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            suffix = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror or error}{suffix}") from None
        except MemoryError:
            message = Message("out_of_memory", "there is not enough memory for this command")
            raise click.ClickException(str(message)) from None


@click.group(
    "cubewright",
    cls=_ErrorReportingGroup,
    commands=COMMANDS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="cubewright", message="cubewright %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """The Rubik's cube workbench. With no command, it starts the app and opens it."""
    if context.invoked_subcommand not in (None, "app"):
        # Collections of the imported modules, at startup and at exit, took a third of a `solve`.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    if context.invoked_subcommand is None:
        context.invoke(app.command)
