"""`play` and `loop` in real Jupyter."""

import wave

import pytest
from PIL import Image

from browser.harness import expect

PAD = """() => {
    window.rumbles = [];
    window.pad = {
        mapping: "standard",
        buttons: Array.from({length: 17}, () => ({pressed: false})),
        axes: [0, 0],
        vibrationActuator: {playEffect: (kind) => rumbles.push(kind)},
    };
    navigator.getGamepads = () => [null, window.pad];
}"""
SPEED = "run.state.player.velocity.x"


def under_game(notebook):
    return notebook.page.locator(".gravitykit-console")


def is_stopped(notebook, run="run"):
    notebook.wait_until(f"{run}._runner.task.done()")
    return True


def test_a_level_is_won_with_real_keys_and_restarted(notebook, start):
    start("play(SHORT)")
    first = notebook.picture()
    with notebook.holding("ArrowRight"):
        notebook.wait_until("run.state.status == 'won'")
    assert notebook.ask("run.state.fuel") == 1
    assert is_stopped(notebook)
    assert notebook.picture() not in ("", first)
    notebook.page.keyboard.press("r")
    notebook.wait_until("run.state.status == 'playing' and run.state.time > 0")
    assert notebook.ask("run._runner.run.options.reduced_motion")


def test_letting_go_stops_the_player_and_so_does_leaving(notebook, start):
    start("play(ROOM)")
    with notebook.holding("d"):
        notebook.wait_until(f"{SPEED} > 6.9")
    notebook.wait_until(f"{SPEED} == 0")
    with notebook.holding("ArrowRight"):
        notebook.wait_until(f"{SPEED} > 6.9")
        notebook.page.keyboard.press("Escape")
        expect(notebook.games).to_contain_text("Tap to play")
    assert is_stopped(notebook)
    notebook.click_game()
    notebook.wait_until(f"{SPEED} == 0")


def test_no_key_reaches_the_notebook(notebook, start):
    start("play(ROOM, keys={'left': 'z'})")
    before = notebook.sources()
    for target in (notebook.games, notebook.button("Step")):
        target.focus()
        for key in [*"abddxm1v00ii", "Space", "ArrowDown"]:
            notebook.page.keyboard.press(key)
        assert notebook.sources() == before
        expect(notebook.page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(2)
    notebook.click_game()
    notebook.page.keyboard.press("Tab")
    expect(notebook.games).not_to_be_focused()


def test_the_buttons_pause_step_and_restart(notebook, start):
    start("loop({'ticks': 0}, step, draw)", "def step(state, controls, dt): state['ticks'] += 1")
    notebook.wait_until("run.state['ticks'] > 30")
    notebook.button("Pause").click()
    assert is_stopped(notebook)
    expect(notebook.games).to_be_focused()
    ticks = notebook.ask("run.state['ticks']")
    notebook.button("Step").click()
    notebook.wait_until(f"run.state['ticks'] == {ticks + 1}")
    notebook.ask("run.state.update(old=True)")
    notebook.button("Restart").click()
    notebook.wait_until("'old' not in run.state and run.state['ticks'] > 0")


def test_running_the_cell_again_ends_the_old_game(notebook, start):
    start("play(ROOM)")
    start("play(SHORT)", "old = run")
    assert is_stopped(notebook, "old")
    with notebook.holding("ArrowRight"):
        notebook.wait_until("run.state.status == 'won'")
    assert notebook.ask("old.state.player.position.x") == 1.5


def test_a_broken_function_shows_its_line_and_its_prints(notebook, start):
    move = """
def move(position, velocity, acceleration, dt):
    print("<b>moving</b>")
    if velocity.x > 1:
        return position + velocty * dt
    return position + velocity * dt + acceleration * dt**2 / 2, velocity + acceleration * dt
"""
    start("play(Game(ROOM).using(move=move))", move)
    expect(under_game(notebook)).to_contain_text("<b>moving</b>")
    with notebook.holding("ArrowRight"):
        expect(under_game(notebook)).to_contain_text("NameError: name 'velocty'")
    expect(under_game(notebook)).to_contain_text("return position + velocty * dt")
    assert "Traceback" not in under_game(notebook).inner_text()
    assert is_stopped(notebook)


@pytest.mark.parametrize(
    "mistake, message",
    [
        ("canvas.fill_rect(1 / 0, 0, 1, 1)", "ZeroDivisionError"),
        ("canvas.fill_circle(0, 0, -5)", "negative"),
        ("while True: pass", "never ends"),
    ],
)
def test_a_failed_picture_does_not_blank_later_games(notebook, start, mistake, message):
    bad = f"def bad(canvas, jumped):\n    if jumped:\n        {mistake}"
    start("loop(False, lambda jumped, controls, dt: jumped or controls.jump, bad)", bad)
    notebook.page.keyboard.press("Space")  # Down and up at once: shorter than a tick.
    expect(under_game(notebook)).to_contain_text(message)
    start("loop(0, lambda *_: 0, draw)")
    notebook.wait_until(notebook.picture)


def test_a_slider_and_a_preset_change_the_running_game(notebook, start):
    start("play(ROOM, sliders=True)")
    notebook.page.get_by_role("slider", name="Gravity").click(position={"x": 2, "y": 8})
    notebook.wait_until("run._runner.run.game.gravity == 1")
    assert notebook.ask("run._runner.run.game.jump_height") == pytest.approx(30 * 2.2)
    notebook.button("Earth").click()
    expect(notebook.page.locator(".gravitykit-readout").first).to_have_text("9.81 m/s²")
    with notebook.holding("Space"):  # The keys still go to the game.
        notebook.wait_until("run.trace.y.max() > 1.4 + 6.7")
    assert notebook.ask("float(run.trace.y.max())") <= 1.4 + 30 * 2.2 / 9.81 + 1e-6


def test_rewind_moves_the_game_and_the_graph_together(notebook, start, server):
    start("play(ROOM, graphs=True)")
    with notebook.holding("ArrowRight"):
        notebook.wait_until("run.state.player.position.x > 8")
    notebook.page.keyboard.press("p")
    assert is_stopped(notebook)
    end, last_picture = notebook.ask("run.state.time"), notebook.picture()
    notebook.page.get_by_role("slider", name="Rewind").click()
    notebook.wait_until(f"run.state.time < {end}")
    time = notebook.ask("run.state.time")
    assert time == pytest.approx(end / 2, rel=0.05)
    expect(notebook.page.locator(".gravitykit-graphs .time")).to_have_text(f"Time {time:.2f} s")
    notebook.wait_until(lambda: notebook.picture() != last_picture)
    notebook.button("Step").click()
    notebook.wait_until(f"abs(run.trace.t[-1] - {time} - 1 / 60) < 1e-9")

    notebook.button("Save GIF").click()
    expect(under_game(notebook)).to_contain_text("Saved run.gif")
    with Image.open(server.folder / "run.gif") as gif:
        assert gif.n_frames > 1


def test_announcements_change_their_words_and_keep_their_node(notebook, start):
    start("play(SHORT)")
    news = notebook.page.locator(".gravitykit-news")
    node = news.evaluate_handle("(news) => news.firstChild")
    with notebook.holding("ArrowRight"):
        notebook.wait_until("run.state.status == 'won'")
    said = notebook.ask("run._runner.run.news")
    assert said
    expect(news).to_have_text(said)
    assert node.evaluate("(node) => node.isConnected && node.data") == said


def test_graphs_that_are_updated_in_place_are_what_the_runner_sent(notebook, start):
    start("play(ROOM, graphs=True)")
    graphs = notebook.page.locator(".gravitykit-graphs").element_handle()
    with notebook.holding("ArrowRight"), notebook.holding("Space"):
        notebook.wait_until("run.state.time > 2.5")  # by when both axes have new marks
    notebook.page.keyboard.press("p")
    assert is_stopped(notebook)
    sent = notebook.ask("run._runner.facts()['graphs']['svg']")
    is_equal = """(graphs, svg) => graphs.isConnected &&
        graphs.isEqualNode(document.createRange().createContextualFragment(svg).firstChild)"""
    notebook.wait_until(lambda: graphs.evaluate(is_equal, sent))


def test_one_key_runs_round_a_planet_under_a_turning_camera(notebook, start):
    moon = """Level.from_toml('''
    map = "....P....\\\\n.........\\\\n.........\\\\n.........\\\\n........."
    planet = [{circle = [4.5, 2, 2]}]
    zone = [{circle = [4.5, 2, 4], towards = [4.5, 2]}]
    ''')"""
    start(f"play({moon}, turning_camera=True)")
    notebook.button("Zones").click()
    with notebook.holding("ArrowRight"):
        notebook.wait_until("run.trace.x.min() < 2.2")
    right, under, left = notebook.ask(
        "[int(far.argmax()) for far in (run.trace.x > 6.8, run.trace.y < -0.3, run.trace.x < 2.2)]"
    )
    assert 0 < right < under < left
    assert notebook.ask("run._runner.run.options.zones and run._runner.run.options.turning_camera")


def test_two_fingers_run_and_jump(notebook, start):
    start("play(ROOM)")
    notebook.games.locator(".gravitykit-picture").tap()
    boxes = [
        notebook.games.locator(f"[data-control={control}]").bounding_box()
        for control in ("right", "jump")
    ]
    fingers = [{"x": box["x"] + 25, "y": box["y"] + 25, "id": n} for n, box in enumerate(boxes)]
    screen = notebook.context.new_cdp_session(notebook.page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    notebook.wait_until(f"{SPEED} > 6.9 and run.trace.y.max() > 3")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    notebook.wait_until(f"{SPEED} == 0")


def test_a_loop_follows_the_mouse_and_a_finger_and_has_actions(notebook, start):
    note = """
def note(seen, controls, dt):
    now = (*controls.pointer, controls.click, *controls.actions)
    return seen if seen[-1:] == [now] else [*seen, now]
"""
    start("loop([], note, lambda canvas, seen: None, actions={'fire': 'x'})", note)
    box = notebook.games.locator(".gravitykit-picture").bounding_box()
    mouse, zoom = notebook.page.mouse, box["width"] / 640

    def has_seen(x, y, *pressed):
        near = f"abs(x - {x}) <= 1 and abs(y - {y}) <= 1"
        return notebook.wait_until(f"any({near} and it == {[*pressed]} for x, y, *it in run.state)")

    mouse.move(box["x"] + 100 * zoom, box["y"] + 50 * zoom)
    assert has_seen(100, 50, False)
    assert not notebook.ask("any(now[2] for now in run.state)")  # The first click only started it.
    with notebook.holding("x"):
        assert has_seen(100, 50, False, "fire")
    mouse.down()
    mouse.move(box["x"] - 20, box["y"] + 200 * zoom)  # dragged off the left edge
    assert has_seen(0, 200, True)
    mouse.up()
    assert has_seen(0, 200, False)
    notebook.page.touchscreen.tap(box["x"] + 500 * zoom, box["y"] + 90 * zoom)
    assert has_seen(500, 90, True) and has_seen(500, 90, False)


def test_a_gamepad_steers_through_flips_that_rumble_and_sound(notebook, start):
    notebook.page.evaluate(PAD)
    notebook.page.evaluate("""() => {
        window.pitches = [];
        const slide = AudioParam.prototype.exponentialRampToValueAtTime;
        AudioParam.prototype.exponentialRampToValueAtTime = function (value, time) {
            pitches.push(value);
            return slide.call(this, value, time);
        };
    }""")
    start(r"play('#########\n#.....v.#\n#P^.....#\n#########')")
    notebook.page.evaluate("pad.axes[0] = 1")
    notebook.page.wait_for_function("rumbles.length === 2")
    assert notebook.page.evaluate("pitches") == []

    notebook.button("Sound").click()
    notebook.page.evaluate("pad.buttons[8].pressed = true")  # Select restarts.
    notebook.page.wait_for_function("rumbles.length === 4")
    pitches = notebook.page.evaluate("pitches")
    assert pitches.index(880) < pitches.index(220)  # Rising for up, then falling for down.
    notebook.page.evaluate("navigator.getGamepads = () => []")  # Unplugged.
    notebook.wait_until("not run._runner.held.now")


def test_a_title_screen_leads_to_a_game_with_its_own_music_and_sounds(notebook, start, server):
    with wave.open(str(server.folder / "boing.wav"), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(200)) * 10)  # a quarter of a second
    (server.folder / "cut.wav").write_bytes(b"RIFF\0\0\0\0WAVE")
    notebook.page.evaluate("""() => {
        window.sounding = new Set();
        const {start, stop} = AudioBufferSourceNode.prototype;
        Object.assign(AudioBufferSourceNode.prototype, {
            start(...times) { sounding.add(this); start.apply(this, times); },
            stop() { sounding.delete(this); stop.call(this); },
        });
    }""")

    def is_hearing(*seconds):
        lengths = "[...sounding].map((source) => +source.buffer.duration.toFixed(2))"
        return notebook.wait_until(lambda: notebook.page.evaluate(lengths) == [*seconds])

    sounds = "{'jump': 'boing.wav', 'land': 'cut.wav'}"
    start(f"play(ROOM, title='Hi', background='teal', music=['C E G -', 'x .'], sounds={sounds})")
    assert is_hearing(1, 0.5)
    expect(under_game(notebook)).to_contain_text("cut.wav is damaged")
    notebook.page.keyboard.press("Space")
    assert is_hearing(1, 0.5, 0.25)
    assert notebook.page.evaluate("gravitykitAudio.state") == "running"
    notebook.page.keyboard.press("Escape")
    assert is_hearing(0.25)


def test_a_slow_link_is_playable_and_a_dropped_one_holds_no_key(notebook, start, link, server):
    note = server.folder / "stopped"
    start("play(ROOM)")
    link.delay = 0.1
    with notebook.holding("ArrowRight"):
        notebook.wait_until(f"{SPEED} > 6.9")
        # The kernel cannot be asked anything while the link is down, so it leaves a note.
        write = "__import__('pathlib').Path('stopped').write_text(str(len(run._runner.held.now)))"
        notebook.ask(f"run._runner.task.add_done_callback(lambda _: {write})")
        notebook.ask("setattr(runner, 'SILENCE', 1)")
        link.connected = False
        try:
            notebook.wait_until(lambda: note.exists() and note.read_text())
        finally:
            notebook.page.keyboard.up("ArrowRight")
            link.connected, link.delay = True, 0
            notebook.ask("setattr(runner, 'SILENCE', 60)")
        assert note.read_text() == "0"
    notebook.wait_until(f"{SPEED} == 0")


def test_a_reloaded_page_is_painted_again_and_plays_on(notebook, start):
    start("play(SHORT)")
    notebook.page.keyboard.press("Escape")
    assert is_stopped(notebook)
    notebook.button("Step").click()
    notebook.wait_until("run._runner.paused")
    before = notebook.wait_until(notebook.picture)
    notebook.reload()
    notebook.wait_until(lambda: notebook.picture() == before)
    notebook.click_game()
    with notebook.holding("ArrowRight"):
        notebook.wait_until("run.state.status == 'won'")
