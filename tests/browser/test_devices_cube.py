"""A smart cube on the Timer page, in the trainer and in the lesson."""

import binascii

import pytest
from playwright.sync_api import expect

from cubewright import Alg, Cube
from tests.browser.fake_devices import FakeDevice, FakeGoCube, choose_device
from tests.browser.timer_page import PHONE
from tests.support.server import wait_until

SCRAMBLE = "R U2 F' L D"
SOLUTION = "D' L' F U2 R'"


@pytest.fixture
def connect_cube(open_timer_page, reference):
    def connect_cube(event="333", scramble=SCRAMBLE, **options):
        timer = open_timer_page(event, **options)
        timer.paste_scramble(scramble)
        cube = FakeGoCube(timer.page, reference).connect()
        return timer, cube, timer.page.get_by_role("status", name="Device")

    return connect_cube


def test_timer_follows_scramble_and_shows_correction(connect_cube):
    timer, cube, status = connect_cube(inspection=True, inspection_calls="silent", context=PHONE)
    cube.turn("R U'")
    expect(timer.scramble.locator("[aria-current]")).to_have_text("U2")
    expect(status).to_contain_text("Follow the scramble")
    cube.turn("U' B D2")
    expect(status).to_contain_text("Undo it with D2 B'")
    assert timer.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    cube.turn("D2 B' F' L D")
    expect(timer.clock).to_have_attribute("data-status", "inspecting")
    cube.turn(SOLUTION, is_solved=True)
    wait_until(lambda: timer.get_stored("ms", "scramble", "dnf") == [(500, SCRAMBLE, False)])
    timer.get_button("Replay and stages").click()
    expect(timer.page.get_by_role("region", name="Replay")).to_contain_text("5 turns")


def test_lost_packet_stores_nothing_until_undo(connect_cube):
    timer, cube, status = connect_cube()
    cube.turn(SCRAMBLE)
    packets = cube.encode_moves(SOLUTION)
    cube.send_packets(packets[:2] + packets[3:], is_solved=True)
    expect(status).to_contain_text("Turns were lost")
    assert timer.get_stored("ms") == []
    timer.page.keyboard.press("z")
    wait_until(lambda: timer.get_stored("ms", "scramble") == [(500, SCRAMBLE)])


def test_disconnection_cancels_solve_and_says_so(connect_cube):
    timer, cube, _ = connect_cube()
    cube.turn(f"{SCRAMBLE} D' L'")
    expect(timer.clock).to_have_attribute("data-status", "running")
    timer.page.evaluate("fakeDevice.disconnect()")
    expect(timer.toasts).to_contain_text("GoCube disconnected.")
    expect(timer.toasts).to_contain_text("Cancelled 0.10")
    assert timer.get_stored("ms") == []


def test_key_on_unsolved_cube_stores_dnf_and_mark_as_solved_resets(connect_cube):
    timer, cube, status = connect_cube()
    cube.turn(f"{SCRAMBLE} D' L'")
    timer.advance_time(600_000)
    timer.tap_key()
    wait_until(lambda: timer.get_stored("dnf") == [True])
    timer.paste_scramble("F R")
    expect(status).to_contain_text("Solve the cube")
    timer.get_button("Mark as solved").click()
    cube.turn("F R")
    expect(status).to_contain_text("Scrambled")


def test_trainer_times_case_with_yellow_on_top(connect_cube):
    timer, cube, status = connect_cube("333oll", "R U2 R' U' R U' R'")
    expect(status).to_contain_text("green facing you")
    yellow_up = str.maketrans("UDRL", "DULR")
    cube.turn("R U2 R' U' R U' R'".translate(yellow_up))
    packets = cube.encode_moves("R U R' U R U2 R'".translate(yellow_up))
    cube.send_packets(packets, is_solved=True)
    wait_until(lambda: timer.get_stored("ms") == [700])
    expect(status).to_contain_text("Follow the scramble")


def test_turns_advance_lesson_through_its_rotations(open_net_page, reference):
    page = open_net_page()
    lesson_responses = []
    page.on("response", lambda r: r.url.endswith("/api/lesson") and lesson_responses.append(r))
    cube = FakeGoCube(page, reference).connect()
    cube.turn("R U F' L2 D B")
    page.get_by_role("button", name="Teach me").click()
    expect(page.locator(".cube-next")).to_be_visible()
    lesson = Alg(" ".join(step["moves"] for step in lesson_responses[-1].json()["steps"]))
    request_count = len(lesson_responses)

    # The cube reports faces by their centres, and no rotations.
    orientation, turns = Cube(), []
    for move in str(lesson).split():
        if move[0] in "xyz":
            orientation = orientation.apply(move)
        else:
            turns.append(orientation.facelets[9 * "URFDLB".index(move[0])] + move[1:])
    assert len(turns) < len(str(lesson).split())
    cube.turn(" ".join(turns))
    expect(page.locator(".cube-next")).to_have_count(0)
    assert Cube.from_facelets(
        page.locator(".cube-viewport .net").get_attribute("data-facelets")
    ).is_solved
    assert len(lesson_responses) == request_count  # no turn left the lesson


def test_gan_timer_stores_its_own_time(open_timer_page):
    timer = open_timer_page(entry="typed")
    uuids = {
        "service": "0000fff0-0000-1000-8000-00805f9b34fb",
        "characteristic": "0000fff5-0000-1000-8000-00805f9b34fb",
    }
    device = FakeDevice(timer.page, "GAN-1A2B", [uuids]).connect()

    def send_state(*payload):
        body = bytes([1, *payload])
        crc = binascii.crc_hqx(body, 0xFFFF).to_bytes(2, "little")
        device.notify([uuids | {"data": (bytes([0xFE, len(body) + 2]) + body + crc).hex()}])

    send_state(3)
    expect(timer.clock).to_have_attribute("data-status", "running")
    timer.advance_time(600_000)
    timer.tap_key()
    for _ in range(2):
        send_state(4, 1, 2, 0x59, 1)
    expect(timer.recent_solves).to_have_count(1)
    assert timer.get_stored("ms") == [62_345]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("delete Navigator.prototype.bluetooth", "This browser has no Web Bluetooth"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "secure address"),
    ],
)
def test_dialog_names_missing_api_and_what_works(open_timer_page, script, message):
    page = open_timer_page().page
    page.evaluate(f"void ({script})")
    page.get_by_role("button", name="Connect").click()
    expect(page.get_by_role("button", name="Bluetooth cube or timer")).to_be_disabled()
    expect(page.get_by_role("dialog")).to_contain_text(message)
    expect(page.get_by_role("dialog")).to_contain_text("the virtual cube work here")


def test_virtual_cube_times_first_turn_to_solved(open_timer_page):
    timer = open_timer_page(key_layout="letters")
    timer.paste_scramble("D R")
    choose_device(timer.page, "Virtual cube")
    timer.reload_page()
    expect(timer.page.get_by_role("img", name="The virtual cube")).to_be_visible()
    timer.tap_key()
    expect(timer.clock).to_have_attribute("data-status", "ready")
    for key in "xxxxrrrddd":
        timer.tap_key(f"Key{key.upper()}", ms=200)
    wait_until(lambda: timer.get_stored("ms", "dnf") == [(1000, False)])
    [solve_id] = timer.get_stored("id")
    assert timer.server.http.get(f"/api/solves/{solve_id}/analysis").json()["analysis"]
