"""The free-body diagram, and the graphs of momentum, energy and work, against the textbook."""

import math
import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from runs import LEFT, NOTHING, RIGHT, game_of, run, shaft

from gravitykit import Actor, Game, Level, Tile, Vec, play, save_gif
from gravitykit.measure.totals import kinetic_energy, momentum, potential_energy
from gravitykit.view.art.artist import artist_for
from gravitykit.view.art.platformer import free_body, overlays
from gravitykit.view.art.watching import Cause, watched
from gravitykit.view.live import charts
from gravitykit.view.live.graphs import momentum_and_energy
from gravitykit.view.render.scene import Options

ZERO = Vec(0, 0)
BALL = Actor("ball", mass=2)


def floor(friction, **physics):
    tiles = {"W": Tile("solid", solid=True, friction=friction), "Z": Actor("stone", mass=30)}
    return Game(Level.parse(".P" + "." * 17 + "Z....\n" + "W" * 24, tiles=tiles), **physics)


def shown(game, states, watch=None, keys=None):
    """The forces (N) of the diagram. Without `keys` they are worked out, as for a GIF."""
    causes = [Cause(game, keys)] * 2 if keys else []
    return free_body.forces_shown(game, states[-3:], causes, watched(game, states[-1], watch))


def playing(game, ticks=0, held=(), **options):
    session = play(game, **options)._runner.run
    if session.recording is None:
        session.start()
    go_on(session, ticks, held)
    return session


def go_on(session, ticks, held=()):
    return [event for _ in range(ticks) for event in session.tick(set(held))]


def curves(session):
    moments = list(session.recording.moments)
    found = momentum_and_energy(moments, session.watch, len(moments) - 1)
    return {curve.name: curve.values for chart in found for curve in chart.curves}


def words_in(scene):
    return {s.sprite.details[0][0] for s in scene.stamps if s.sprite.draw.__name__ == "_draw_text"}


@pytest.mark.parametrize(("degrees", "friction"), [(20, 0.5), (40, 0.5), (30, 0)])
def test_the_diagram_on_a_tilted_floor(degrees, friction):
    game, angle = floor(friction, gravity=10, down=270 + degrees), math.radians(degrees)
    forces = shown(game, run(game, 0.3, start=game.start(position=Vec(1.5, 1.4))))
    assert forces["weight"].length() == pytest.approx(700)
    assert forces["normal"] == pytest.approx((0, 700 * math.cos(angle)))
    holding = min(math.sin(angle), friction * math.cos(angle))
    assert forces["friction"] == pytest.approx((-700 * holding, 0))


@pytest.mark.parametrize(
    ("seconds", "then", "friction"), [(0.5, RIGHT, 350), (1.8, RIGHT, 0), (1.8, NOTHING, -350)]
)
def test_friction_starts_and_stops_a_run_and_does_not_keep_it_going(seconds, then, friction):
    game = floor(0.5, gravity=10)
    running = run(game, seconds, RIGHT, start=game.start(position=Vec(1.5, 1.4)))
    states = run(game, 0.1, then, start=running[-1])
    assert shown(game, states)["friction"] == pytest.approx((friction, 0), abs=1e-4)


def test_running_round_a_planet_leaves_a_net_force_towards_its_centre():
    game = game_of(
        'map = """\n...P...\n.......\n.......\n.......\n.......\n.......\n"""\n'
        "[[planet]]\ncircle = [3.5, 3, 2]\n[[zone]]\ncircle = [3.5, 3, 9]\ntowards = [3.5, 3]"
    )
    forces = shown(game, run(game, 1.5, RIGHT))
    assert forces["normal"].length() == pytest.approx(70 * (30 - 7**2 / 2.4), rel=0.01)


def by_rule(state, controls, game):
    return state.changed(velocity=Vec(0, max(state.player.velocity.y, -2)))


def by_drag(body, state, game):
    return {"parachute": body.velocity * -700}


@pytest.mark.parametrize("keys", [None, NOTHING])
@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("cap", shaft(terminal_velocity=3)),
        ("parachute", shaft().using(forces=by_drag)),
        ("your rule", shaft().using(rule=by_rule)),
    ],
)
def test_a_steady_fall_has_a_force_to_balance_its_weight(name, game, keys):
    forces = shown(game, run(game, 2, start=game.start(position=Vec(2.5, 13))), keys=keys)
    assert forces[name] == pytest.approx((0, 2100), abs=0.01)
    assert sum(forces.values(), ZERO) == pytest.approx((0, 0), abs=0.01)


def test_one_kick_from_a_rule_is_no_force_and_drawing_never_runs_the_rule():
    calls = []

    def kick(state, controls, game):
        calls.append(state.time)
        return state.changed(velocity=Vec(0, 9)) if len(calls) == 6 else state

    game = shaft().using(rule=kick)
    assert "your rule" not in shown(game, run(game, 0.1, start=game.start(position=Vec(2, 9))))
    assert len(calls) == 6


@pytest.mark.parametrize("seed", range(8))
def test_the_arrows_in_the_picture_add_up_to_mass_times_acceleration(seed, monkeypatch):
    chance = random.Random(seed)
    wind = Vec(chance.uniform(-9, 9), chance.uniform(-9, 90))
    rows = ["." * 12] * 8 + ["..P...Z.....", "####WWWW####", "####WWWW####", "#" * 12]
    game = Game(Level.parse("\n".join(rows), tiles={"Z": BALL}), mass=chance.uniform(20, 90))
    game = game.using(forces=lambda body, state, game: {"gale": wind * body.mass / 4})
    state = game.start(position=Vec(5, 8)).tie(Vec(3, 9), 3, stiffness=chance.choice([None, 900]))
    watch, drawn, states = chance.choice([None, "ball"]), [], [state]
    monkeypatch.setattr(
        free_body, "arrow", lambda camera, at, line, colour: [drawn.append(line)] * 0
    )
    artist, misses = artist_for(game, watch), []
    for _ in range(20):
        keys = chance.choice([NOTHING, LEFT, RIGHT])
        states += run(game, 0.1, keys, states[-1])[1:]
        if states[-1].status != "playing" or not watched(game, states[-1], watch):
            break
        drawn.clear()
        artist.scene(states[-1], Options(forces=True), states, [Cause(game, keys)] * 2)
        settled = game.step(states[-1], keys, 1e-4)  # A rope first takes out any outward drift.
        now, soon = (
            watched(game, each, watch) for each in (settled, game.step(settled, keys, 1e-4))
        )
        acceleration = (soon.velocity - now.velocity) / 1e-4
        scale = drawn[0].length() / 30  # The first arrow is the weight.
        misses.append(math.dist(sum(drawn, ZERO), acceleration * scale))
    # In metres of arrow. The engine takes a force half-way through a substep, up to 8 ms later.
    assert len(misses) > 5 and max(misses) < 0.2, misses


def test_every_force_is_named_and_a_huge_one_shrinks_all_the_arrows():
    game = shaft().using(forces=lambda body, state, game: {"thrust": Vec(0, 21_000)})
    scene = artist_for(game).scene(game.start(position=Vec(2, 5)), Options(forces=True))
    assert {"thrust", "weight", "net (m·a)", "Forces on player"} <= words_in(scene)
    arrows = free_body.arrows_of({"weight": Vec(0, -2100), "thrust": Vec(0, 21_000)}, 2100, 4)
    assert [arrow.y for arrow in arrows.values()] == pytest.approx([-0.4, 4])


def test_many_forces_with_any_names_still_add_up_and_stay_text():
    many = {f"<b>{{{n}}}&": Vec(n, 0) for n in range(30)}
    game = shaft().using(forces=lambda body, state, game: many)
    forces = shown(game, [game.start(position=Vec(2, 9))])
    assert len(forces) == 9 and sum(forces.values(), ZERO) == pytest.approx((435, -2100))
    session = playing(game.using(rule=lambda s, c, g: s.changed(position=(2, 9))), 9, momentum=True)
    assert "<b>{29}&" in "".join(
        ElementTree.fromstring(session.facts()["graphs"]["svg"]).itertext()
    )


def test_a_crash_keeps_its_momentum_and_shows_on_the_axis_however_high_it_is():
    tiles = {"W": Tile("ice", solid=True, friction=0), "Z": Actor("stone", mass=30)}
    level = Level.parse("P.Z.........\n" + "W" * 12 + "\n............" * 40, tiles=tiles)

    def push(state, controls, game):
        return state.changed(velocity=(5, 0)) if 0.29 < state.time < 0.305 else state

    session = playing(Game(level).using(rule=push), 60, momentum=True)
    found = curves(session)
    assert found["to the right"][20:] == pytest.approx(70 * 5)
    assert found["yours"][[20, -1]] == pytest.approx([70 * 5, 70 * 3.5])
    assert found["Kinetic energy"][[20, -1]] == pytest.approx([875, 100 * 3.5**2 / 2])
    total = momentum_and_energy(list(session.recording.moments), None, 0)[1]
    marks = charts.marks_of(total)
    assert marks[0] > 100_000 and marks[-1] - marks[0] <= 2000
    assert "Kinetic energy" not in [curve.name for curve in total.curves]
    assert re.search("to the right 350<.*Kinetic energy 61[23] J", session.facts()["graphs"]["svg"])


def test_a_large_negative_mark_has_room_for_its_sign():
    chart = charts.Chart([charts.Curve("p", np.array([-150_000.0, 0]))])
    picture = ElementTree.fromstring(charts.svg("p", [chart], np.array([0.0, 1]), 0))
    [mark] = [each for each in picture if each.text == "\N{MINUS SIGN}150000"]
    assert float(mark.get("x")) >= 7 * 6.5


def test_the_gravity_slider_leaves_the_past_alone():
    session = playing(shaft(), 30, ["jump"], momentum=True, forces=True, arrows=True)
    past, picture = curves(session)["Total energy"], session.still()
    session.obey({"type": "slide", "name": "gravity", "value": 5})
    go_on(session, 30)
    assert curves(session)["Total energy"][:31] == pytest.approx(past)
    assert "Gravity was changed at 0.5 s" in session.facts()["graphs"]["svg"]
    session.rewind(0.5)

    def table(scene):
        return [stamp for stamp in scene.stamps if stamp.x > 560 and 28 < stamp.y < 110]

    assert table(session.still())[-12:] == table(picture)[-12:]


def test_work_is_force_times_distance_and_adds_up_to_the_kinetic_energy():
    game = floor(0.1, gravity=10).using(
        forces=lambda body, state, game: {"tug": Vec(60, 0)} if body.name == "stone" else {}
    )
    session = playing(game, 90, watch="stone", momentum=True)
    found, trace = curves(session), session.trace
    distance = trace.x[-1] - trace.x[0]
    assert found["tug"][-1] == pytest.approx(60 * distance)
    assert found["friction"][-1] == pytest.approx(-30 * distance, rel=0.03)  # It drops 10 cm first.
    assert found["Net"][1:] == pytest.approx(found["Kinetic energy"][1:])


def test_a_spring_stores_what_the_total_would_otherwise_lose():
    def hang(state, controls, game):
        return state if state.ropes else state.tie(Vec(2.5, 12), 7, stiffness=900)

    found = curves(playing(shaft(gravity=10).using(rule=hang), 120, momentum=True))
    assert found["stored"][1] == pytest.approx(900 * 3.5**2 / 2, rel=0.01)
    assert np.ptp(found["Total energy"][1:]) < 0.002 * np.ptp(found["stored"])


def test_a_body_that_leaves_is_noted_and_the_work_still_adds_up():
    level = Level.parse("P..Z\n#...", tiles={"Z": BALL})
    session = playing(Game(level), 150, momentum=True)
    assert "A body left the game" in session.facts()["graphs"]["svg"]
    assert curves(session)["Net"][-1] == pytest.approx(0, abs=1e-6)


def throwing():
    def throw(state, controls, game):
        is_due = state.time > 0.2 and not state.spawned
        return state.spawn(BALL, Vec(3, 3), Vec(60, 12)) if is_due else state

    rows = ["." * 90] * 6 + [".P" + "." * 88, "#" * 90]
    return Game(Level.parse("\n".join(rows))).using(rule=throw)


def test_watching_an_actor_moves_every_instrument_to_it():
    session = playing(throwing(), 6, watch="ball", graphs=True, forces=True, trail=True)
    assert "There is no ball to watch" in words_in(session.still())
    assert "nan" not in session.facts()["graphs"]["svg"]
    go_on(session, 44)
    [ball], scene, trace = session.state.bodies, session.still(), session.trace
    assert ball.position.x > 35 and 0 < scene.to_pixels(ball.position)[0] < 640
    assert "Forces on ball" in words_in(scene)
    assert np.isnan(trace.x[:10]).all() and (trace.x[-1], trace.y[-1]) == ball.position
    assert f"Height {ball.position.y:.2f} m" in session.facts()["graphs"]["svg"]
    flashes = [s.x for s in scene.stamps if s.sprite.draw is overlays._flash(1).draw]
    assert np.diff(flashes) == pytest.approx(
        6 * scene.to_pixels((1, 0))[0] - 6 * scene.to_pixels((0, 0))[0]
    )
    assert curves(session)["to the right"][-1] == pytest.approx(120)


@pytest.mark.slow
def test_a_gif_can_watch_an_actor(tmp_path):
    game = throwing()
    states, last = run(game, 0.6), []
    for watch in (None, "ball"):
        with Image.open(
            save_gif(game, states, tmp_path / "a.gif", watch=watch, forces=True)
        ) as gif:
            gif.seek(gif.n_frames - 1)
            last.append(gif.convert("RGB").tobytes())
    assert last[0] != last[1]


def test_a_name_that_cannot_be_watched_is_refused():
    with pytest.raises(ValueError, match="Did you mean 'stone'"):
        play(floor(0), watch="stones")
    with pytest.raises(TypeError, match="an actor's name"):
        play(floor(0), watch=BALL)
    with pytest.raises(ValueError, match="maze has no actors"):
        play("first-frost", watch="ghost")


def test_a_function_that_a_lesson_supplies_is_not_counted_as_the_students():
    def collide(m1, v1, m2, v2, restitution):
        return v1, v2

    game = floor(0).using(collide=collide, bounce=lambda speed, restitution: 0)
    engine = playing(game).facts()["engine"]
    assert (engine["yours"], engine["games"]) == (["collide"], ["bounce"])


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "[physics]\ndown = 45",
        "[[zone]]\ncircle = [3, 3, 30]\ntowards = [3, 3]\ninverse_square = 2",
    ],
)
def test_the_total_energy_is_flat_in_free_flight(rest):
    game = game_of(f'map = "P"\n{rest}', terminal_velocity=None)
    states = run(game, 0.4, start=game.start(position=Vec(0, 3), velocity=Vec(0, 4)))
    totals = [kinetic_energy(game, state) + potential_energy(game, state) for state in states]
    assert max(totals) - min(totals) < 1e-6
    assert momentum(game, states[-1]) != momentum(game, states[0]) == (0, 280)


def test_a_gif_can_watch_an_actor_that_was_spawned_by_hand(tmp_path):
    game = floor(0)
    states = [game.start().spawn(BALL, Vec(3, 3))]
    assert save_gif(game, iter(states), tmp_path / "a.gif", watch=BALL.name).exists()
    with pytest.raises(ValueError, match="no actor called 'anvil'"):
        save_gif(game, states, tmp_path / "a.gif", watch="anvil")
