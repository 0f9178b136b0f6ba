import operator

import pytest

from cubewright import get_puzzle
from cubewright.app.routes import scrambles as routes
from tests.support.server import wait_until


@pytest.mark.parametrize(("event", "min_length"), [("444", 45), ("sq1", 40), ("fto", 40)])
def test_list_scrambles_is_provisional_until_the_tables_are_built(
    client, monkeypatch, event, min_length
):
    def get_scramble():
        return client.get(f"/api/scrambles?event={event}&count=1&provisional=true").json()[0]

    with monkeypatch.context() as patch:
        patch.setattr(routes, "are_tables_built", operator.not_)  # picklable, and false for any id
        first = get_scramble()
    assert first["provisional"]
    assert len(first["scramble"].split()) >= min_length
    assert not get_puzzle(event).solved.apply(first["scramble"]).is_solved
    for builds in list(routes._table_builds.values()):
        if event in builds and not builds[event].cancelled.is_set():
            builds[event].future.result()
    wait_until(lambda: not get_scramble()["provisional"])
