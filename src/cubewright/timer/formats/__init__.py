"""Readers and writers for timers' files. A file's format is detected from its content."""

import codecs
import json
import re

from cubewright.timer.errors import FormatError
from cubewright.timer.formats import block_keeper, cstimer, cubedesk, native
from cubewright.timer.formats.acubemy import AcubemyReader
from cubewright.timer.formats.cubeast import CubeastReader
from cubewright.timer.formats.cubetime import CubeTimeReader
from cubewright.timer.formats.headerless import HeaderlessReader
from cubewright.timer.formats.json_reader import STRUCTURE_ERRORS
from cubewright.timer.formats.nanotimer import NanoTimerReader
from cubewright.timer.formats.parsed_session import ImportContext, ParsedSession
from cubewright.timer.formats.spreadsheet import SpreadsheetReader
from cubewright.timer.formats.table_reader import TableReader
from cubewright.timer.formats.time_list import TimeListReader
from cubewright.timer.formats.twisty import TwistyBackupReader, TwistyListReader
from cubewright.timer.formats.wide_table import WideTableReader

MAX_BYTES = 200_000_000
# The first match is used, so specific formats precede general ones.
_JSON_FORMATS = (
    native.JSON_FORMAT,
    cstimer.JSON_FORMAT,
    cubedesk.JSON_FORMAT,
    block_keeper.JSON_FORMAT,
)
_TABLE_READERS: tuple[type[TableReader], ...] = (
    native.NativeCsvReader,
    block_keeper.BlockKeeperReader,
    CubeastReader,
    AcubemyReader,
    TwistyBackupReader,
    NanoTimerReader,
    cstimer.CsTimerReader,
    CubeTimeReader,
    WideTableReader,
    SpreadsheetReader,
    TwistyListReader,
    TimeListReader,
    HeaderlessReader,
)


def read_file(
    data: bytes, context: ImportContext, encoding: str | None = None
) -> tuple[str, list[ParsedSession]]:
    """Return the name of the format, and the sessions."""
    if len(data) > MAX_BYTES:
        raise FormatError(
            "import_too_large",
            "the file is larger than the limit of {maximum} MB",
            maximum=MAX_BYTES // 10**6,
        )
    text = _decode_text(data, encoding).replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise FormatError("import_empty_file", "the file is empty")
    if re.match(r"\s*[{\[]|\s*(?:```|//).*\n\s*\{", text):  # never read JSON as a table
        if result := _read_json(text, context):
            return result
    else:
        for reader in _TABLE_READERS:
            if table := reader.detect(text):
                return reader.name, reader(table, context).read_sessions()
    raise FormatError(
        "import_unknown_format",
        "the file is not an export of a known timer, a list of times, or a table with a header"
        " such as Time or Seconds: row 1 begins {start!r}",
        start=text[:60].partition("\n")[0],
    )


def _decode_text(data: bytes, encoding: str | None) -> str:
    if data.startswith(b"PK\x03\x04"):
        raise FormatError(
            "import_zip_archive",
            "the file is a workbook or a zip archive: save it as CSV, or unpack it",
        )
    has_utf16_bom = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = encoding or ("utf-16" if has_utf16_bom else "utf-8")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise FormatError(
            "import_undecodable_text",
            "row {number} is not {encoding} text: save the file as UTF-8, or specify its encoding",
            needs="encoding",
            number=data.count(b"\n", 0, error.start) + 1,
            encoding=encoding.upper(),
        ) from None
    except LookupError, ValueError:
        raise FormatError(
            "import_unknown_encoding", "{encoding!r} is not an encoding", encoding=encoding
        ) from None


def _read_json(text: str, context: ImportContext) -> tuple[str, list[ParsedSession]] | None:
    try:
        document = json.loads(text, strict=False)
        for json_format in _JSON_FORMATS if isinstance(document, dict) else ():
            if json_format.detect(document):
                return json_format.name, json_format.read(document, context)
    except json.JSONDecodeError as error:
        raise FormatError(
            "import_invalid_json",
            "the JSON is invalid at row {row}, column {column} ({reason}): is the file truncated?",
            row=error.lineno,
            column=error.colno,
            reason=error.msg,
        ) from None
    except RecursionError:
        raise FormatError("import_json_too_deep", "the JSON is nested too deeply") from None
    except FormatError:
        raise
    except STRUCTURE_ERRORS:
        raise FormatError(
            "import_invalid_metadata", "the session metadata has an unexpected structure"
        ) from None
    return None
