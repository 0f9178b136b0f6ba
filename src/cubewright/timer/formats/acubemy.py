"""acubemy's CSV. Its stages are not imported: they are detected again from the moves."""

from cubewright.timer.formats.table_reader import Row, TableReader
from cubewright.timer.formats.values import parse_integer


class AcubemyReader(TableReader):
    name = "acubemy CSV"
    required_headers = "solveid date totaltime scramble"
    extra_fields = frozendict(totaltime="time", solution="timed_moves", movetimes="move_times")
    derived_headers = r"(?:cross|f2lpair\d|oll|pll).+|analysistype|turns|tps"

    def normalize_row(self, row: Row) -> Row:
        moves, times = (row.get(field, "").split() for field in ("timed_moves", "move_times"))
        if len(moves) == len(times):  # otherwise the cell is reported as not imported
            row["timed_moves"] = " ".join(map("{}@{}".format, moves, times, strict=True))
        return row | {"event": "333"}

    def parse_time(self, cell: str) -> int:
        return parse_integer(cell)

    def get_default_name(self) -> str:
        return "acubemy"
