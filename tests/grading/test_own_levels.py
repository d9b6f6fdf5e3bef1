"""The shipped hacks that use `given`: every student's level is won by their own answer."""

import math
from random import Random

import pytest

import gravitykit
from gravitykit.course.checking.given import numbers as numbers_module
from gravitykit.course.checking.given.drawing import corners, drawn
from gravitykit.grading.hack import Hack, shipped


def own_bounce(g, height, ledge):
    fall, rise = math.sqrt(2 * height / g), math.sqrt(2 * ledge / g)  # s
    return {"arriving": g * fall, "leaving": g * rise, "restitution": rise / fall}


def cannon(g, mass, drag, distance):
    lag = mass / drag  # s: v = v₀·exp(-t / lag), which adds up to a distance of v₀·lag
    return {"sinking": g * lag, "momentum": mass * distance / lag, "speed": distance / lag}


def orbit(g, radius, altitude):
    gm, r = g * radius**2, radius + altitude
    period = math.tau * math.sqrt(r**3 / gm)  # Kepler's third law
    return {"pull": gm / r**2, "speed": math.tau * r / period, "period": period}


def bungee(g, mass, cord, drop):
    # Once tight, it is a harmonic motion about a stretch s, whose amplitude is √(s² + 2·s·cord).
    s = (drop - cord) ** 2 / (2 * drop)
    amplitude, k = math.sqrt(s * s + 2 * s * cord), mass * g / s
    energy = k * (s + amplitude) ** 2 / 2
    return {"energy": energy, "stiffness": k, "acceleration": k / mass * amplitude}


def raft(g, mass, area, density, depth):
    per_metre = density * area  # kg for each metre that it sinks
    empty = mass / per_metre
    stones = (depth - empty) * per_metre
    return {"empty_depth": empty, "buoyancy": (mass + stones) * g, "stones": stones}


# For each hack: its closed forms, and the answer that its game runs on.
HACKS = {
    "own-bounce": (own_bounce, "restitution"),
    "cannon": (cannon, "speed"),
    "orbit": (orbit, "speed"),
    "bungee": (bungee, "stiffness"),
    "raft": (raft, "stones"),
}
every_hack = pytest.mark.parametrize("name", HACKS)


class Level:
    """A hack's own cells, run with chosen numbers and a chosen answer."""

    def __init__(self, name, monkeypatch):
        self.hack, self.monkeypatch = Hack(name), monkeypatch
        self.right, self.answer = HACKS[name]
        self.ranges = self.hack.setting.numbers("")["numbers"]._ranges
        monkeypatch.setitem(vars(gravitykit), "play", lambda game, **options: None)

    def students(self, count):
        dice = Random(self.hack.name)
        return [drawn(f"Student {dice.random()}", self.ranges) for _ in range(count)]

    def give(self, values):
        self.monkeypatch.setattr(numbers_module, "drawn", lambda name, ranges: values)

    def ending(self, values, answer, **keys):
        self.give(values)
        variables = {self.answer: answer}
        exec("\n".join(each.source for each in self.hack.given), variables)
        game = variables["game"]
        state = game.start()
        while state.status == "playing" and state.time < 20:
            state = game.step(state, gravitykit.Controls(**keys))
        return state.status


def test_these_are_all_of_them():
    assert {name for name in shipped() if Hack(name).setting} == set(HACKS)


@every_hack
def test_the_check_and_the_solution_agree_with_the_closed_forms(name, monkeypatch):
    level = Level(name, monkeypatch)
    for values in level.students(5):
        level.give(values)
        right, solved = level.right(**values), {}
        exec("\n".join(e.source for e in level.hack.given[:3] + level.hack.solved), solved)
        assert {e.name: e.right for e in level.hack.setting.answers("Ada")} == pytest.approx(right)
        assert {each: solved[each] for each in right} == pytest.approx(right, rel=1e-5)


@every_hack
def test_each_known_mistake_gets_its_own_hint_for_most_students(name):
    hack, found = Hack(name), {}
    for answer in (each for n in range(20) for each in hack.setting.answers(f"Student {n}")):
        for wrong, mistake, _ in [*answer.wrong_answers()][: len(answer.mistakes)]:
            verdict = answer.verdict_on(float(f"{wrong:.3g}"))
            found.setdefault((answer.name, mistake), []).append(verdict.mistake == mistake)
    assert len(found) >= 6 and all(sum(each) >= 16 for each in found.values()), found


@pytest.mark.slow
@every_hack
def test_any_answer_that_gets_a_tick_wins_at_every_corner_and_for_every_student(name, monkeypatch):
    level = Level(name, monkeypatch)
    for values in [*corners(level.ranges), *level.students(10)]:
        right = level.right(**values)[level.answer]
        assert [level.ending(values, right * off) for off in (0.99, 1.01)] == ["won"] * 2, values


@pytest.mark.slow
@every_hack
def test_a_wrong_answer_loses_and_so_does_a_classmates_as_a_rule(name, monkeypatch):
    level = Level(name, monkeypatch)
    students = level.students(21)
    rights = [level.right(**values)[level.answer] for values in students]
    for wrong in [None, 0, -rights[0] / 2, rights[0] * 0.93, rights[0] * 1.07, rights[0] * 100]:
        assert level.ending(students[0], wrong) == "lost", wrong
    assert level.ending(students[0], rights[0], left=True, jump=True) == "won"  # Keys do nothing.
    endings = [level.ending(own, copied) for own, copied in zip(students[1:], rights, strict=False)]
    assert endings.count("lost") >= 17
