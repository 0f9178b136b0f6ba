"""Plain-text tables of untrusted text."""

from collections.abc import Sequence

import click
lazy from rich.cells import cell_len


def print_table(
    left_headers: Sequence[str], right_headers: Sequence[str], rows: Sequence[Sequence[str]]
) -> None:
    """Print left-aligned columns, then right-aligned ones. No cell is truncated."""
    table = [
        list(map(replace_control_characters, row))
        for row in ([*left_headers, *right_headers], *rows)
    ]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row_index, row in enumerate(table):
        paddings = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (
            cell + padding if column < len(left_headers) else padding + cell
            for column, (cell, padding) in enumerate(zip(row, paddings, strict=True))
        )
        click.secho("  ".join(cells).rstrip(), bold=row_index == 0 or None)


def replace_control_characters(text: str) -> str:
    """Prevent untrusted text from sending escape sequences to the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
