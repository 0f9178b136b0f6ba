"""Helpers for writers, which encode a batch of solves at a time to limit memory use."""

import json
from collections.abc import Iterable, Iterator
from itertools import batched
from typing import Any

from cubewright.timer.models import Solve
from cubewright.timer.storage.sessions import SessionRow

type ExportedSessions = Iterable[tuple[SessionRow, Iterator[Solve]]]

encode_json = json.JSONEncoder(separators=(",", ":")).encode


def encode_in_batches(items: Iterable[Any]) -> Iterator[str]:
    """Yield runs of comma-separated items. Each call of the encoder takes as long as an item."""
    return (encode_json(batch)[1:-1] for batch in batched(items, 100, strict=False))


def encode_with_list(members: dict[str, Any], name: str, encoded_items: Iterable[str]) -> str:
    """Encode the object `members` with one more member, the list `name`."""
    return f'{encode_json(members)[:-1]},"{name}":[{",".join(encoded_items)}]}}'
