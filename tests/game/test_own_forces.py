"""The `forces` stage and springs, against the textbook."""

import math
from pathlib import Path

import pytest
from pytest import approx
from runs import RATES, RIGHT, game_of, momentum, run, space, with_bodies

from gravitykit import Actor, Controls, Game, Level, LevelError, StageError, Vec, move
from gravitykit.measure.forces import forces_on

every_rate = pytest.mark.parametrize("rate", RATES)
some_rates = pytest.mark.parametrize("rate", [15, 60, 240])
CENTRE = Vec(20, 20)


def with_force(game, law, name="mine"):
    return game.using(forces=lambda body, state, game: {name: law(body)})


def period_and_amplitude(states, omega):
    """Of a swing along x about the centre, from its phase and its energy at the end."""
    x, v = states[-1].player.position.x - 20, states[-1].player.velocity.x
    lag = (math.atan2(-v / omega, x) - omega * states[-1].time + math.pi) % math.tau - math.pi
    return math.tau / (omega + lag / states[-1].time), math.hypot(x, v / omega)


@every_rate
def test_a_constant_force_is_exact(rate):
    game = with_force(space(mass=50), lambda body: Vec(100, 1600))
    last = run(game, 2, start=game.start(CENTRE), rate=rate)[-1]
    assert last.player.position == approx((24, 24), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(("period", "rate"), [(0.2, 15), (0.3, 240), (1, 60), (5, 144)])
def test_a_spring_keeps_its_period_and_amplitude_for_a_minute(period, rate):
    omega = math.tau / period
    game = with_force(space(gravity=0), lambda body: (CENTRE - body.position) * 70 * omega**2)
    states = run(game, 60, start=game.start(CENTRE + Vec(0.5, 0)), rate=rate)
    assert period_and_amplitude(states, omega) == (approx(period, 1e-3), approx(0.5, 5e-3))


@some_rates
def test_a_tied_spring_obeys_hookes_law_and_reports_its_tension(rate):
    game = space(mass=2)
    start = game.start(CENTRE).tie(CENTRE + Vec(0, 3), stiffness=200)
    for state in run(game, 1, start=start, rate=rate):
        stretch = 0.3 * (1 - math.cos(10 * state.time))
        assert 20 - state.player.position.y == approx(stretch, abs=3e-3)
        assert state.ropes[0].tension == approx(200 * stretch, abs=0.6)


# Gravity, drag, and the place (m) after 3 s of a = g - drag·|v|·v, from (5, 50) at (20, 15) m/s.
# The places are from SciPy 1.17.1 (scipy.org): solve_ivp, with DOP853 and rtol = atol = 1e-12.
THROWS = [
    (9.81, 0.02, (42.972589, 44.543374)),
    (9.81, 2, (6.523151, 44.887551)),
    (30, 0.3, (11.041800, 26.659208)),
]


@some_rates
@pytest.mark.parametrize(("gravity", "drag", "place"), THROWS)
def test_a_throw_with_drag_ends_where_scipy_says(rate, gravity, drag, place):
    game = space(size=90, gravity=gravity, terminal_velocity=None)
    game = with_force(game, lambda body: body.velocity * -70 * drag * body.velocity.length())
    last = run(game, 3, start=game.start(Vec(5, 50), Vec(20, 15)), rate=rate)[-1]
    assert math.dist(last.player.position, place) < 0.01


@some_rates
def test_equal_and_opposite_forces_keep_momentum(rate):
    def attract(body, state, game):
        others = [each for each in state.bodies if each.number != body.number]
        return {"pull": (others[0].position - body.position) * 90} if body.name != "player" else {}

    game = space(gravity=0, restitution=1).using(forces=attract)
    pair = (Actor("a", mass=1), (18, 20), (0, 1)), (Actor("b", mass=7), (21, 20), (0, 0))
    states = run(game, 2, start=with_bodies(game, *pair), rate=rate)
    assert momentum(states[-1]) == approx((0, 1), abs=1e-10)
    assert states[-1].bodies[1].velocity.length() > 0.01


@some_rates
@pytest.mark.parametrize(("wind", "gaining"), [(1000, 0), (1120, 1)])
def test_friction_holds_a_body_against_a_wind_below_mu_n(rate, wind, gaining):
    game = game_of("map = '''P...\n####'''\n[tiles.'#']\nfriction = 0.5")
    game = with_force(game, lambda body: Vec(wind, 0))
    last = run(game, 1, start=game.start(Vec(0.5, 1.4)), rate=rate)[-1]
    assert last.player.position == approx((0.5 + gaining / 2, 1.4), abs=1e-9)


def test_a_gentle_thrust_lifts_a_body_off_a_planet():
    game = space(
        "[[planet]]\ncircle = [20, 20, 2]\n[[zone]]\ncircle = [20, 20, 9]\ntowards = [20, 20]"
    )
    game = with_force(game, lambda body: body.down * -70 * 32)
    assert run(game, 1, start=game.start(Vec(20, 22.4)))[-1].player.position.y == approx(23.4)


def test_a_force_acts_through_the_students_own_move():
    def no_acceleration(position, velocity, acceleration, dt):
        return move(position, velocity, Vec(0, 0), dt)

    game = with_force(space(), lambda body: Vec(900, 0)).using(move=no_acceleration)
    assert run(game, 0.2, start=game.start(CENTRE))[-1].player.position == CENTRE


def test_the_players_mass_counts_in_a_collision():
    game = game_of("P.O", gravity=0, mass=300)
    assert run(game, 1, start=game.start(velocity=Vec(4, 0)))[-1].player.velocity.x == approx(3)
    with pytest.raises(LevelError, match="mass is 0"):
        game.changed(mass=0)


@pytest.mark.parametrize(
    ("law", "message"),
    [
        (lambda body: 900, "The force 'mine' on the player is 900, but it must be a Vec"),
        (lambda body: Vec(0, math.nan), "'mine'.*finite"),
        (lambda body: (CENTRE - body.position) * 1e9, "'mine' is too stiff for the player"),
        (lambda body: body.velocity * -1e6, "'mine' is too stiff"),
        (lambda body: Vec(1e300, 0), "limit of 10,000 m/s. Is the force 'mine' too big"),
    ],
)
def test_a_force_that_cannot_be_followed_is_named(law, message):
    with pytest.raises(StageError, match=message):
        run(with_force(space(), law), 0.1)


@pytest.mark.parametrize("given", [None, Vec(0, 900)])
def test_forces_that_are_no_dictionary_get_an_example(given):
    with pytest.raises(StageError, match="must return a dictionary"):
        run(space().using(forces=lambda body, state, game: given), 0.1)


@pytest.mark.parametrize(
    "law",
    [
        lambda body: body.velocity.unit() * -700,
        lambda body: Vec(0, 4200 if body.position.y <= 20 else 0),
    ],
)
def test_a_force_that_switches_on_and_off_is_not_too_stiff(law):
    game = with_force(space(), law)
    assert run(game, 1, RIGHT, game.start(CENTRE))[-1].time == approx(1)


def test_stiffness_is_found_even_at_rest_and_before_there_is_any_force():
    game = space()
    start = game.start(CENTRE)
    with pytest.raises(StageError, match="'spring' is too stiff"):
        game.step(start.tie(CENTRE + Vec(0, 2), stiffness=1e12))
    with pytest.raises(StageError, match="'mine' is too stiff"):
        with_force(game, lambda body: body.velocity * -1e7).step(start)
    after = game.step(start.tie(CENTRE + Vec(0, 2), stiffness=70 * 200**2))
    assert after.ropes[0].tension == approx(2100 * (1 - math.cos(200 / 60)), rel=0.01)


def test_the_player_can_be_tied_by_name_and_says_where_its_mass_is():
    state = space().start(CENTRE)
    assert state.tie((20, 23), body=state.player) == state.tie((20, 23))
    assert state.tie((20, 23)).untie(state.player) == state
    with pytest.raises(AttributeError, match=r"game\.mass"):
        _ = state.player.mass


@some_rates
def test_a_floating_player_can_jump_out_of_a_pool_with_high_sides(rate):
    game = game_of("#P.......\n#.#######\n" + "#W#######\n" * 3 + "#########")
    afloat = run(game, 4, rate=rate)[-1]
    assert run(game, 1, RIGHT, afloat, rate)[-1].player.position.x < 2
    states = run(game, 1, Controls(right=True, jump=True), afloat, rate)
    assert "jump" in states[1].events and states[-1].player.position.x > 3


def test_there_is_no_jumping_under_water():
    game = game_of("P\nW\nW\nW\n#")
    start = game.start(Vec(0.5, 2))
    assert game.step(start, Controls(jump=True)).player == game.step(start).player


def test_a_stored_file_of_version_3_opens_whole():
    path = Path(__file__).parents[1] / "samples/level-version-3.toml"
    level = Level.load(path)
    water, mercury, fan, breeze = (level.tile_at((x, 1)) for x in (2, 5, 8, 10))
    assert (water.density, mercury.density, fan.speed, breeze.speed) == (1000, 13600, 150, 90)
    assert level.cells("hook") == [(4, 3)]
    game = Game(level)
    buoyancy = forces_on(game, game.start(Vec(2.5, 1.5)))["buoyancy"]
    assert buoyancy == approx((0, 1000 * 30 * 4 / 3 * math.pi * 0.4**3), rel=0.01)
    assert level.to_toml() == path.read_text("utf-8")
