"""In simulated experiments: how often a fit's 95% range holds the true value, and is doubted."""

import numpy as np

from gravitykit.measure.lab_motion import LabMotion

G, HEIGHT, RESTITUTION, FILTER = 9.81, 2.0, 0.75, 1.2
LANDS = (2 * HEIGHT / G) ** 0.5  # s


def ball(t):
    """Held until t = 0, and then dropped. It bounces once."""
    after = t - LANDS
    rebound = RESTITUTION * G * LANDS * after - G * after**2 / 2
    return np.where(after < 0, HEIGHT - G * t.clip(min=0) ** 2 / 2, rebound.clip(min=0))


def in_air(t, terminal=FILTER):
    fallen = terminal**2 / G * np.log(np.cosh(G * t.clip(min=0) / terminal))
    return (HEIGHT - fallen).clip(min=0)


def clean(curve, seconds, readings):
    def experiment(dice):
        t = np.linspace(0, seconds, readings)
        return LabMotion(t, None, curve(t) + dice.normal(0, 0.005, readings), "simulated")

    return experiment


def throw(dice):
    """Filmed by a camera that leans by up to 15°."""
    t, lean = np.arange(27) / 30, np.radians(dice.uniform(-15, 15))
    place = (2 * t + 1j * (4 * t - G * t**2 / 2)) * np.exp(1j * lean)
    x, y = dice.normal([place.real, place.imag], 0.005)
    return LabMotion(t, x, y, "simulated")


def blurred(dice):
    """The error grows with the speed, from 1 mm to 6 mm."""
    t = np.arange(19) / 30
    return LabMotion(t, None, dice.normal(ball(t), 0.001 + 0.005 * t / t[-1]), "simulated")


def whole(curve, seconds, rate, lost=0):
    """With the wait and the landing, and with `lost` echoes that read 0 during the fall."""

    def experiment(dice):
        t = np.arange(-dice.uniform(0.2, 1), seconds, 1 / rate)
        y = curve(t) + dice.normal(0, 0.003, len(t))
        y[dice.choice(np.flatnonzero((t > 0.05) & (t < 0.55)), lost)] = 0
        return LabMotion(t, None, y, "simulated")

    return experiment


CLEAN = {
    "g, 6 readings": ("gravity", G, clean(ball, 0.6, 6)),
    "g, 18 readings": ("gravity", G, clean(ball, 0.6, 18)),
    "g, 144 readings": ("gravity", G, clean(ball, 0.6, 144)),
    "g, a tilted throw": ("gravity", G, throw),
    "g, with blur": ("gravity", G, blurred),
    "1.2 m/s, 8 readings": ("drag", FILTER, clean(in_air, 1.5, 8)),
    "1.2 m/s, 30 readings": ("drag", FILTER, clean(in_air, 1.5, 30)),
    "8 m/s, 40 readings": ("drag", 8, clean(lambda t: in_air(t, 8), 0.65, 40)),
    "restitution, 30 a second": ("bounce", RESTITUTION, whole(ball, 1.5, 30)),
    "restitution, 240 a second": ("bounce", RESTITUTION, whole(ball, 1.5, 240)),
}
WHOLE = {
    "g, 30 a second": ("gravity", G, whole(ball, 1.5, 30)),
    "g, 240 a second": ("gravity", G, whole(ball, 1.5, 240)),
    "g, a lost echo": ("gravity", G, whole(ball, 2, 25, lost=1)),
    "1.2 m/s, a lost echo": ("drag", FILTER, whole(in_air, 2.5, 25, lost=1)),
}


def share(answers):
    return f"{np.mean(list(answers)):.1%}"


if __name__ == "__main__":
    dice = np.random.default_rng(0)
    for name, (model, truth, experiment) in (CLEAN | WHOLE).items():
        count = 200 if model == "bounce" else 400 if name in WHOLE else 2000
        motions, noticed = [experiment(dice) for _ in range(count)], ""
        if name in WHOLE:
            noticed = f", {share('one_fall' in repr(each.fit(model)) for each in motions)} offered"
            motions = [each.one_fall() for each in motions]
        fits = [each.fit(model) for each in motions]
        held = share(fit.low < truth < fit.high for fit in fits)
        doubted = share(bool(fit.doubts) for fit in fits)
        print(f"{name}, {count} times: {held} held, {doubted} doubted{noticed}", flush=True)
