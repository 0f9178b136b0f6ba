"""The Cube page with puzzles that are not cubes."""

import re

import pytest
from playwright.sync_api import expect

from cubewright import get_puzzle
from cubewright.app.puzzle_faces import list_faces
from tests.browser.cube_page import FASTEST, PHONE, CubePage


@pytest.mark.parametrize(("puzzle_id", "scramble"), [("pyram", "U L' B r"), ("skewb", "R U' F")])
def test_painted_puzzle_is_solved_by_the_displayed_moves(open_page, server, puzzle_id, scramble):
    puzzle = get_puzzle(puzzle_id)
    pattern = puzzle.solved.apply(scramble)
    cube = CubePage(open_page, server, PHONE, puzzle=puzzle_id, tab="paint")
    for index, face in enumerate(list_faces(puzzle)):
        if index:
            cube.click("Next face")
        colors = pattern.colors[face.stickers].tolist()
        for color in set(colors):
            cube.paint(puzzle.color_names[color], [i for i, c in enumerate(colors) if c == color])
    cube.click("Solve it")
    expect(cube.page.get_by_role("heading", name="the fewest possible")).to_be_visible()
    cube.expect_state(pattern)
    cube.set_speed(FASTEST)
    solved = pattern.apply(" ".join(cube.page.locator(".cube-moves button").all_inner_texts()))
    assert solved.is_solved
    cube.click("All")
    cube.expect_state(solved)


def test_dragging_a_pyraminx_turns_a_layer_with_its_tip(open_page, server):
    cube = CubePage(open_page, server, puzzle="pyram")
    box = cube.canvas.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    cube.capture_image()
    cube.drag((x - 15, y - 20), (x - 110, y - 30))
    cube.expect_state(get_puzzle("pyram").solved.apply("U"))


def test_megaminx_plays_a_scramble_and_resumes(open_page, server):
    pattern = get_puzzle("minx").solved.apply("R++ D-- U'")
    cube = CubePage(open_page, server, puzzle="minx", alg="R++ D-- U'")
    cube.click("To the end")
    cube.expect_state(pattern)
    cube.visit_timer_and_return()
    cube.expect_state(pattern)


def test_square1_steps_through_moves_and_locates_an_illegal_slash(open_page, server):
    solved = get_puzzle("sq1").solved
    cube = CubePage(open_page, server, puzzle="sq1", alg="(1,0) / (3,0)")
    cube.click("Next move", "Next move")
    cube.expect_state(solved.apply("(1,0) /"))
    cube.get_field("Moves").fill("(2,0) /")
    expect(cube.page.get_by_role("alert")).to_have_text(re.compile("column 7"))
    cube.page.reload()
    expect(cube.get_field("Moves")).to_have_value("(2,0) /")


def test_square1_keeps_text_typed_before_the_url_is_rewritten(open_page, server):
    cube = CubePage(open_page, server, puzzle="sq1")
    cube.page.add_init_script("window.setTimeout = () => 0")
    cube.page.goto(f"{server.url}/cube?puzzle=sq1&alg=(1,0)")
    cube.get_field("Moves").fill("(3,0)")
    cube.page.reload()
    expect(cube.get_field("Moves")).to_have_value("(3,0)")
