"""A tokenizer for delimited text. Most timers write invalid CSV, which `csv` cannot parse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from cubewright.timer.errors import FormatError, add_row_number

type Record = tuple[int, list[str]]  # the number of its first line, and its cells

DELIMITERS = ";\t,|"
BLANK_LINE = re.compile(r'[\s;,"]*+(?:```\w*\s*)?|[-|: ]+')  # or a Markdown fence or rule
_MAX_TITLE_LINE_COUNT = 30
_MAX_HEADER_LENGTH = 50_000
_MAX_COLUMN_COUNT = 1000
_LINE = re.compile(r"^.*$", re.MULTILINE)


@dataclass(frozen=True)
class Table:
    headers: list[str]  # as written
    delimiter: str
    body: str
    first_line_number: int = 1
    has_space_after_delimiter: bool = False
    has_quoted_headers: bool = False

    def iter_records(self, *, allow_bare_quotes: bool = False) -> Iterator[Record]:
        """With `allow_bare_quotes`, a cell's text may begin with an unescaped quotation mark."""
        text, delimiter, line_number, start = self.body, self.delimiter, self.first_line_number, 0
        bare_width = len(self.headers) if allow_bare_quotes else None
        cell_end = rf" *+(?=[{delimiter}\n]|\Z)"
        escaped_cell = re.compile(rf' *+"((?:[^"]++|"")*+)"{cell_end}')
        unescaped_cell = re.compile(rf' *+"(.*?)"{cell_end}', re.DOTALL)
        plain_cell = re.compile(rf"{' *+' * self.has_space_after_delimiter}([^{delimiter}\n]*)")
        opening_quote, quoted_delimiter = re.compile(' *+"'), f'"{delimiter}"'
        all_quoted = re.compile(rf'"[^"{delimiter}]*+"(?:[{delimiter}]"[^"{delimiter}]*+")++')

        def scan_record(offset: int) -> tuple[list[str], int]:
            cells = []
            while True:
                is_plain = allow_bare_quotes or not opening_quote.match(text, offset)
                if match := escaped_cell.match(text, offset):
                    cells.append(match[1].replace('""', '"'))
                elif match := (plain_cell if is_plain else unescaped_cell).match(text, offset):
                    cells.append(match[1])
                else:
                    error = FormatError(
                        "import_unclosed_quote",
                        "a quoted field is not closed: is the file truncated?",
                    )
                    raise add_row_number(error, line_number)
                offset = match.end() + 1
                if text[offset - 1 : offset] != delimiter:
                    return cells, offset - 1

        while start < len(text):
            end = end if (end := text.find("\n", start)) >= 0 else len(text)
            line = text[start:end]
            if not BLANK_LINE.fullmatch(line):
                if all_quoted.fullmatch(line):
                    cells = line[1:-1].split(quoted_delimiter)
                else:
                    cells = line.split(delimiter)
                    if self.has_space_after_delimiter or (
                        '"' in line and not (len(cells) == bare_width and _has_bare_quotes(cells))
                    ):
                        cells, end = scan_record(start)
                if delimiter == "|":  # Markdown pads its cells
                    cells = [cell.strip() for cell in cells]
                yield line_number, cells
            line_number += text.count("\n", start, end) + 1
            start = end + 1


def iter_leading_lines(text: str) -> Iterator[re.Match[str]]:
    """Yield the lines that may be the header: title lines can precede it."""
    lines = islice(_LINE.finditer(text), _MAX_TITLE_LINE_COUNT)
    return (line for line in lines if len(line[0]) < _MAX_HEADER_LENGTH)


def get_line_number(line: re.Match[str]) -> int:
    return line.string.count("\n", 0, line.start()) + 1


def split_headers(line: str) -> list[str]:
    line = line.rstrip(DELIMITERS + ' "')
    cells = line.split(max(DELIMITERS, key=line.count), _MAX_COLUMN_COUNT)
    return [cell.strip(' "') for cell in cells]


def normalize_header(header: str) -> str:
    """Keep letters, digits, `#` and `+`, so that `Timer time` equals `timer_time`."""
    return re.sub(r"[^\w#+]|_", "", header.lower())


def create_table(header: re.Match[str], *, has_comma_header: bool = False) -> Table:
    """With `has_comma_header`, the header's delimiter may differ from that of the rows."""
    line, body = header[0], header.string[header.end() + 1 :]
    rows = (row[0] for row in iter_leading_lines(body) if not BLANK_LINE.fullmatch(row[0]))
    first_row, sample = next(rows, ""), line.rstrip(DELIMITERS + " ")
    delimiter = max(DELIMITERS, key=sample.count)
    if has_comma_header and first_row.count(row_delimiter := max(";\t", key=first_row.count)) > 2:
        sample, delimiter = first_row, row_delimiter
    if delimiter == ";" and (line.endswith(",") or re.match(r'"[^";]+;', first_row)):
        body = remove_comma_quoting(body)
    return Table(
        headers=split_headers(line),
        delimiter=delimiter,
        body=body,
        first_line_number=get_line_number(header) + 1,
        has_space_after_delimiter=2 * sample.count(f"{delimiter} ") > sample.count(delimiter),
        has_quoted_headers=line.startswith('"'),
    )


def remove_comma_quoting(body: str) -> str:
    """Restore semicolon-delimited rows that a spreadsheet loaded and saved as comma-delimited."""
    lines = (",".join(cells).rstrip(",") for _, cells in Table([], ",", body).iter_records())
    return "\n".join(lines) + "\n"


def _has_bare_quotes(cells: list[str]) -> bool:
    """Return whether exactly one cell has quotation marks, and they are not CSV escapes."""
    quoted_cells = [cell for cell in cells if '"' in cell]
    cell = quoted_cells[0]
    return len(quoted_cells) == 1 and not (cell[0] == '"' == cell[-1] and '""' in cell)
