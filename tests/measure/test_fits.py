"""The fits, against closed forms and against many simulated experiments."""

import math

import matplotlib.pyplot as plt
import numpy as np
import pytest

from gravitykit import Controls, Game, Level, Vec, drop, read_motion
from gravitykit.measure.curves import students_t
from gravitykit.measure.lab_motion import LabMotion


def motion(t, y):
    return LabMotion(t, None, y, "test")


def ball(t):
    return 2 + 0.3 * t - 4.905 * t**2


def through_air(t, terminal=1.2):
    return 2 - terminal**2 / 9.81 * np.log(np.cosh(9.81 * t / terminal))


def experiments(count, t, y, noise):
    dice = np.random.default_rng(1)
    return [motion(t, y + dice.normal(0, noise, len(t))) for _ in range(count)]


@pytest.mark.parametrize(("spare", "table"), [(3, 3.182), (5, 2.571), (10, 2.228), (60, 2.000)])
def test_students_t_matches_the_printed_table(spare, table):
    assert students_t(spare) == pytest.approx(table, rel=0.002)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("clock", [0, 1_700_000])
def test_exact_readings_give_the_exact_answer_whichever_way_is_up(sign, clock):
    t = np.linspace(0.1, 1.2, 20)
    assert motion(t + clock, sign * ball(t)).fit().gravity == pytest.approx(9.81)
    fit = motion(t + clock, sign * through_air(t)).fit("drag")
    assert fit.terminal_velocity == pytest.approx(1.2) and not fit.has_pattern


@pytest.mark.parametrize("velocity", [6, -9])
def test_a_throw_through_air_on_mars_agrees_with_the_simulation(velocity):
    trace = drop(50, velocity=velocity, gravity=3.7, terminal_velocity=4, drag=True, duration=4)
    fit = motion(trace.t, trace.y).fit("drag", gravity=3.7)
    assert fit.terminal_velocity == pytest.approx(4, rel=1e-3)


@pytest.mark.parametrize("readings", [6, 15, 100])
def test_the_range_holds_the_true_gravity_95_times_in_100(readings):
    t = np.linspace(0, 0.6, readings)
    fits = [each.fit() for each in experiments(1000, t, ball(t), 0.005)]
    assert np.mean([fit.low < 9.81 < fit.high for fit in fits]) == pytest.approx(0.95, abs=0.02)
    assert np.mean([fit.has_pattern for fit in fits]) < 0.03


@pytest.mark.parametrize(("terminal", "seconds", "readings"), [(1.2, 1.5, 8), (8, 0.7, 40)])
def test_the_range_holds_the_true_terminal_velocity_95_times_in_100(terminal, seconds, readings):
    t = np.linspace(0, seconds, readings)
    fits = [each.fit("drag") for each in experiments(300, t, through_air(t, terminal), 0.005)]
    held = np.mean([fit.low < terminal < fit.high for fit in fits])
    assert held == pytest.approx(0.95, abs=0.035)


def test_a_short_drop_gives_only_a_least_terminal_velocity():
    t = np.linspace(0, 0.5, 15)
    fits = [each.fit("drag") for each in experiments(20, t, through_air(t, 40), 0.005)]
    assert all("too little drag to measure" in repr(fit) for fit in fits)
    assert sum(fit.low < 40 and fit.high == math.inf for fit in fits) >= 18


def test_the_wrong_model_and_the_wrong_stretch_are_pointed_out():
    t = np.linspace(0, 1.2, 30)
    assert all(each.fit().has_pattern for each in experiments(20, t, through_air(t, 2), 0.003))
    (landed,) = experiments(1, t, ball(t).clip(min=0), 0.003)
    assert "between(start, end)" in repr(landed.fit())
    assert landed.between(0, 0.6).fit().gravity == pytest.approx(9.81, abs=0.2)
    assert "metres" in repr(motion(t, 100 * ball(t)).fit())


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda fall: fall.between(0, 0.2).fit(), "6 different times or more, and this has 3"),
        (lambda fall: fall.between(5, 6), "They go from 0 s to 1 s"),
        (lambda fall: fall.fit("darg"), "Did you mean 'drag'"),
        (lambda fall: fall.fit("drag", gravity=-9.81), "above 0"),
        (lambda fall: motion(fall.t, 0 * fall.t).fit("drag"), "never changes"),
    ],
)
def test_what_cannot_be_fitted_is_explained(attempt, message):
    t = np.arange(11) / 10
    with pytest.raises(ValueError, match=message):
        attempt(motion(t, ball(t)))


@pytest.mark.filterwarnings("error")
def test_readings_that_are_no_fall_at_all_still_give_a_report():
    dice = np.random.default_rng(2)
    for size in (1e-3, 1, 1e3):
        for _ in range(10):
            t = np.sort(dice.uniform(0, 10, 12))
            assert "nan" not in repr(motion(t, dice.normal(0, size, 12)).fit("drag"))


def test_the_plot_shows_readings_model_and_residuals():
    t = np.linspace(0, 0.6, 15)
    (fall,) = experiments(1, t, ball(t), 0.005)
    fall.fit().plot()
    above, below = plt.gcf().axes
    measured, model = (line.get_ydata() for line in above.lines)
    plt.close()
    assert measured == pytest.approx(fall.y)
    assert model == pytest.approx(np.polyval(np.polyfit(t, fall.y, 2), t))
    assert below.lines[1].get_ydata() == pytest.approx(1000 * (measured - model))


# Recordings that hold more than the fall

LANDS = (4 / 9.81) ** 0.5


def held_and_bounced(t):
    after = t - LANDS
    rebound = 0.75 * 9.81 * LANDS * after - 4.905 * after**2
    return np.where(after < 0, 2 - 4.905 * t.clip(min=0) ** 2, rebound.clip(min=0))


def filter_and_a_lost_echo():
    t = np.arange(-20, 70) / 25
    y = through_air(t.clip(min=0)).clip(min=0)
    y[40] = 0
    return experiments(1, t, y, 0.002)[0]


def bouncing(rate=30, count=1):
    t = np.arange(-0.4, 1.5, 1 / rate)
    return experiments(count, t, held_and_bounced(t), 0.002)


@pytest.mark.parametrize("rate", [20, 30, 240])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_wait_and_a_bounce_are_named_and_the_fall_between_is_offered(rate, sign):
    (whole,) = bouncing(rate)
    whole = motion(whole.t, sign * whole.y)
    said, fall = repr(whole.fit()), whole.one_fall()
    assert "held still" in said and "bounces" in said and 'one_fall().fit("gravity")' in said
    assert -0.01 < fall.t[0] < 0.11 and LANDS - 0.11 < fall.t[-1] < LANDS
    assert fall.fit().gravity == pytest.approx(9.81, rel=0.02) and not fall.fit().doubts


def test_a_drag_fit_of_a_whole_recording_names_the_lost_echo():
    whole = filter_and_a_lost_echo()
    said = repr(whole.fit("drag"))
    assert "reading at 0.800 s" in said and "between" in said and "too little" not in said
    assert whole.one_fall().fit("drag").terminal_velocity == pytest.approx(1.2, abs=0.005)


def test_one_wild_reading_is_found_wherever_it_is():
    t = np.arange(18) / 30
    for place in range(18):
        (fall,) = experiments(1, t, ball(t) + 0.5 * (t == t[place]), 0.002)
        assert fall.fit().doubts and t[place] not in fall.one_fall().t
        assert fall.one_fall().fit().gravity == pytest.approx(9.81, rel=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("readings", [8, 18, 144])
def test_a_clean_fall_is_seldom_doubted(readings):
    t = np.linspace(0, 0.6, readings)
    falls = experiments(300, t, held_and_bounced(t), 0.005)
    assert np.mean([bool(each.fit().doubts) for each in falls]) < 0.03
    assert np.mean([len(each.one_fall().t) < readings for each in falls]) < 0.01


@pytest.mark.slow
def test_the_ranges_from_a_whole_recording_hold_the_truth_95_times_in_100():
    wholes = bouncing(count=100)
    falls, bounces = [e.one_fall().fit() for e in wholes], [e.fit("bounce") for e in wholes]
    assert 90 <= sum(fit.low < 9.81 < fit.high for fit in falls) <= 99
    assert sum(fit.low < 0.75 < fit.high for fit in bounces) >= 90


@pytest.mark.parametrize("slower", [1, 8])
def test_air_drag_does_not_spoil_a_restitution(slower):
    terminal = 9 if slower == 1 else 22  # table tennis, and tennis
    trace = drop(2, restitution=0.88, terminal_velocity=terminal, drag=True, dt=0.001, duration=2)
    t = np.arange(-0.3, 1.5, 1 / 60)
    fit = experiments(1, slower * t, np.interp(t, trace.t, trace.y), 0.001)[0].fit("bounce")
    assert (fit.restitution, fit.gravity * slower**2) == pytest.approx((0.88, 9.81), rel=0.005)


def test_paper_that_flutters_is_still_one_fall():
    t = np.arange(40) / 25
    (fall,) = experiments(1, t, through_air(t) + 0.02 * np.sin(9 * t), 0.002)
    fit = fall.fit("drag")
    assert len(fall.one_fall().t) == 40 and "slight pattern" in repr(fit)
    assert fit.parachute().speed == pytest.approx(1.2, rel=0.02)


def test_a_landing_is_no_bounce():
    with pytest.raises(ValueError, match="No bounce was found"):
        filter_and_a_lost_echo().fit("bounce")


@pytest.mark.parametrize("degrees", [8, -25, 90])
def test_a_tilted_camera_is_allowed_for(degrees):
    t = np.arange(20) / 30
    seen = (1.5 * t + 1j * ball(t)) * np.exp(1j * math.radians(degrees))
    fit = LabMotion(t, seen.real, seen.imag, "test").fit()
    assert fit.gravity == pytest.approx(9.81) and abs(fit.tilt) == pytest.approx(abs(degrees))
    assert np.array(fit.at(t)) == pytest.approx(np.array([seen.real, seen.imag]))


@pytest.mark.parametrize(
    ("slower", "bigger", "words"),
    [
        (8, 1, "slow motion, 8 times"),
        (4, 1.05, "slow motion, 4 times"),
        (1 / 4, 1, "frames a second"),
        (1, 100, "centimetres"),
        (1, 1000, "millimetres"),
        (1, 39.37, "inches"),
        (1000, 1, "milliseconds"),
        (1, 1.3, "scale may be wrong"),
        (1, 0.5, "scale may be wrong"),
    ],
)
def test_a_wrong_clock_or_scale_is_named(slower, bigger, words):
    t = np.arange(18) / 30
    (fall,) = experiments(1, slower * t, bigger * ball(t), bigger * 0.002)
    assert words in repr(fall.fit())


def test_the_gravity_that_is_expected_can_be_given():
    t = np.arange(18) / 30
    assert not motion(t, -0.81 * t**2).fit(gravity=1.62).doubts


def test_a_drag_fit_asks_about_centimetres_with_no_unit():
    rows = "\n".join(f"{t} {100 * through_air(t, 0.5):.1f}" for t in np.arange(8, 80) / 25)
    assert "centimetres" in repr(read_motion(f"t y\n{rows}").fit("drag"))
    assert not read_motion(f"t y(cm)\n{rows}").fit("drag").doubts


def test_g_from_a_coffee_filter_is_blamed_on_the_air():
    t = np.arange(30) / 25
    (fall,) = experiments(1, t, through_air(t), 0.002)
    assert fall.fit().doubts == (
        'Air drag is slowing it, so this is less than g. Use motion.fit("drag").',
    )


def test_from_the_top_gives_galileos_times_and_distances():
    t = np.arange(18) / 30
    times, distances = motion(t, ball(t)).fit().from_the_top()
    assert times == pytest.approx(t - 0.3 / 9.81)
    assert distances == pytest.approx(4.905 * times**2)


# Into the game


def test_the_ball_and_the_block_bounce_as_was_measured():
    fit = bouncing()[0].fit("bounce")
    tiles = {"O": fit.ball(), "Y": fit.bounce_block()}
    game = Game(Level.parse("P.O\n...\n...\nY##", tiles=tiles), gravity=fit.gravity)
    state, ball_top, player_top = game.step(game.start(), dt=0.8), 0, 0
    for _ in range(40):
        state = game.step(state)
        ball_top = max(ball_top, state.bodies[0].position.y - 1.3)
        player_top = max(player_top, state.player.position.y - 1.4)
    assert (ball_top / 2.2, player_top / 2.1) == pytest.approx((0.75**2, 0.75**2), abs=0.005)


@pytest.mark.parametrize("terminal", [0.4, 1.2, 3])
@pytest.mark.parametrize("gravity", [9.81, 30])
def test_the_parachute_opens_in_a_dive_and_sinks_as_was_measured(terminal, gravity):
    t = np.arange(30) / 25
    parachute = motion(t, through_air(t, terminal)).fit("drag").parachute()
    game = Game(Level.parse("P.\nY.\n" + "..\n" * 30, tiles={"Y": parachute}), gravity=gravity)
    diving, without = game.start(velocity=Vec(0, -18)), game.start(Vec(1.5, 31), Vec(0, -1))
    for _ in range(120):
        diving = game.step(diving, Controls(jump=True))
    assert diving.player.velocity.y == pytest.approx(-terminal, rel=1e-3)
    assert game.step(diving, dt=0.3).player.velocity.y < -terminal - 2
    assert game.step(without, Controls(jump=True), dt=0.5).player.velocity.y < -5


def test_a_fit_that_would_make_a_wrong_piece_refuses():
    with pytest.raises(ValueError, match="wrong parachute.*not one clean fall"):
        filter_and_a_lost_echo().fit("drag").parachute()
    fall = bouncing()[0].one_fall()
    with pytest.raises(ValueError, match="too little drag"):
        fall.fit("drag").parachute()
    with pytest.raises(ValueError, match=r'fit\("bounce"\)'):
        fall.fit().ball()
