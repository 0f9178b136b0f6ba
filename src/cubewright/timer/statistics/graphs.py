"""The data of the graphs, downsampled to what a screen can show."""

from dataclasses import dataclass

import numpy as np

from cubewright.i18n import Message
from cubewright.timer.formatting import format_time
from cubewright.timer.results import Integers, Unit
from cubewright.timer.statistics.averages import get_label
from cubewright.timer.statistics.session_results import SessionResults

_LINE_SIZES = (1, 5, 12, 100)
_MAX_BINS = 30
_BIN_WIDTHS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 36_000, 360_000)


@dataclass(frozen=True)
class SeriesLine:
    label: str
    values: list[float | None]  # None for a DNF, or too few solves


@dataclass(frozen=True)
class Series:
    count: int
    numbers: list[int]
    lines: list[SeriesLine]
    unit: Unit


@dataclass(frozen=True)
class HistogramBin:
    low: float
    high: float
    count: int
    text: str


@dataclass(frozen=True)
class Histogram:
    bins: list[HistogramBin]
    unit: Unit


def build_series(results: SessionResults, first: int, last: int | None, points: int) -> Series:
    """Return singles and rolling averages from solve number `first` to `last`."""
    count, kind = results.session.count, results.kind
    indices = np.arange(*np.searchsorted(results.ranked_indices, [first - 1, last or count]))
    if len(indices) > points:
        indices = _downsample_indices(results, indices, points)
    lines = []
    for size in _LINE_SIZES:
        if size in kind.average_sizes:
            values = np.full(len(indices), np.nan)
            has_window = indices >= size - 1
            sums = results.get_window_sums(size)[indices[has_window] - size + 1]
            values[has_window] = kind.convert_to_unit(results.round_sums(sums, size))
            optional_values = [value if value == value else None for value in values.tolist()]
            lines.append(SeriesLine(get_label(size), optional_values))
    return Series(count, (results.ranked_indices[indices] + 1).tolist(), lines, kind.unit)


def _downsample_indices(results: SessionResults, indices: Integers, points: int) -> Integers:
    """Select both ends and, of each bucket, the minimum, the maximum and two regular samples."""
    width = -(-len(indices) // ((points - 2) // 4))
    buckets = np.pad(indices, (0, -len(indices) % width), mode="edge").reshape(-1, width)
    values = results.kind.convert_to_unit(results.scores[buckets])
    rows = np.arange(len(buckets))
    minima = buckets[rows, np.nan_to_num(values, nan=np.inf).argmin(axis=1)]
    maxima = buckets[rows, np.nan_to_num(values, nan=-np.inf).argmax(axis=1)]
    samples = buckets[:, [0, width // 2]].ravel()
    return np.unique(np.concatenate([indices[[0, -1]], minima, maxima, samples]))


def build_histogram(results: SessionResults) -> Histogram:
    """Far outliers go into the first and last bins, so that they do not flatten the rest."""
    unit, values = results.kind.unit, results.kind.convert_to_unit(results.scores)
    thousandths = np.rint(values[~np.isnan(values)] * 1000).astype(np.int64)
    if not len(thousandths):
        return Histogram([], unit)
    quartiles = np.percentile(thousandths, [0, 25, 75, 100]).astype(int).tolist()
    minimum, lower_quartile, upper_quartile, maximum = quartiles
    margin = 3 * max(upper_quartile - lower_quartile, 1000)
    low, high = max(minimum, lower_quartile - margin), min(maximum, upper_quartile + margin)
    widths = [round(1000 * width) for width in _BIN_WIDTHS if width >= 1 or unit == "s"]
    bin_limit = min(_MAX_BINS, 5 + len(thousandths) // 3)
    width = next((width for width in widths if (high - low) / width < bin_limit), widths[-1])
    first, last = low // width, high // width
    counts = np.bincount(
        (thousandths // width).clip(first, last) - first, minlength=last - first + 1
    )

    def format_edge(value: int) -> str:
        return format_time(value, int(width < 1000)) if unit == "s" else str(value // 1000)

    bins = []
    for index, count in enumerate(counts.tolist(), first):
        start, end = index * width, (index + 1) * width
        if index == last and maximum >= end:
            text = str(Message("histogram_last_bin", "{value} and over", value=format_edge(start)))
        elif index == first and minimum < start:
            text = str(Message("histogram_first_bin", "under {value}", value=format_edge(end)))
        elif unit != "s" and width == 1000:
            text = format_edge(start)
        else:
            text = f"{format_edge(start)}–{format_edge(end)}"
        bins.append(HistogramBin(start / 1000, end / 1000, count, text))
    return Histogram(bins, unit)
