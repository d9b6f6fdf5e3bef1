"""Panels, counters and banners, for any game."""

from functools import lru_cache

from gravitykit.view.art.lettering import counter, heading, text
from gravitykit.view.art.palette import GOLD, MIST, NIGHT, PANEL, RED, SLATE, SNOW, faded
from gravitykit.view.render.pen import Pen, painted
from gravitykit.view.render.scene import HEIGHT, WIDTH, Sprite, Stamp, sprite
from gravitykit.view.render.tweens import Tween, ease_out, overshoot

TOP_ROW = 14  # the y of the counters


@lru_cache
def panel(width: float, height: float, edge: str = SLATE) -> Sprite:
    """A dark plate with round corners, to put words on."""
    return Sprite(_draw_panel, round(width), round(height), 1, (round(width), round(height), edge))


def _draw_panel(pen: Pen, width: float, height: float, edge: str) -> None:
    radius = min(10, height / 2)
    pen.box(-width / 2, -height / 2, width, height, faded(edge, 0.9), radius)
    pen.box(1 - width / 2, 1 - height / 2, width - 2, height - 2, PANEL, radius - 1)


def veil(alpha: float) -> Stamp:
    """Darkens the whole picture."""
    return Stamp(Sprite(_draw_veil, WIDTH, HEIGHT), WIDTH / 2, HEIGHT / 2, alpha=alpha)


def _draw_veil(pen: Pen) -> None:
    pen.image.paste(NIGHT, (0, 0, *pen.image.size))


def readout(icon: Sprite, value: str, left: float, colour: str = SNOW) -> list[Stamp]:
    """A counter at the top of the picture, 76 pixels wide. `value` should seldom change."""
    return [Stamp(_readout(1, icon, value, colour), left + 38, TOP_ROW)]


@sprite(76, 20)
def _readout(pen: Pen, icon: Sprite, value: str, colour: str) -> None:
    pen.box(-38, -10, 76, 20, SLATE, 10)
    pen.box(-37, -9, 74, 18, PANEL, 9)
    pen.paste(painted(icon, pen.density), -25, 0)
    for digit in counter(value, -13, 0, min(10, 52 / (len(value) or 1)), colour):
        pen.paste(painted(digit.sprite, pen.density), digit.x, 0)


def clock(seconds: float) -> list[Stamp]:
    """The time, at the top right."""
    minutes, rest = divmod(int(seconds), 60)
    return [*_clock(f"{seconds:.1f}" if seconds < 60 else f"{minutes}:{rest:02}")]


@lru_cache(maxsize=1)
def _clock(value: str) -> list[Stamp]:
    return readout(_stopwatch(1), "", WIDTH - 81) + counter(value, WIDTH - 56, TOP_ROW, 10)


@sprite(16, 16)
def _stopwatch(pen: Pen) -> None:
    pen.arc(0, 0.7, 5, MIST, 1.5)
    pen.line([(0, -2), (0, 1), (2, 2)], SNOW, 1.3)
    pen.line([(-1.5, -6.3), (1.5, -6.3)], MIST, 1.4)


def caption(name: str, hint: str = "", alpha: float = 1, *, high: bool = False) -> list[Stamp]:
    """A level's name, and its hint faded by `alpha`: `high` under the name, or at the bottom."""
    stamps = []
    if name:
        title = heading(shorten(name, 30), 10)
        plate = panel(title.pixels(1)[0] + 20, 20)
        stamps += [Stamp(part, WIDTH / 2, TOP_ROW) for part in (plate, title)]
    if hint and alpha > 0:
        words = text(hint, 11, columns=96)
        y = 2 * TOP_ROW + 2 + words.height / 2 if high else HEIGHT - words.height / 2 - 4
        stamps.append(
            Stamp(panel(words.width + 16, words.height + 4), WIDTH / 2, y, alpha=alpha * 0.85)
        )
        stamps.append(Stamp(words, WIDTH / 2, y, alpha=alpha))
    return stamps


def notice(line: str) -> list[Stamp]:
    """A few words at the top right, under the clock."""
    words = text(line, 10, MIST)
    return [
        Stamp(part, WIDTH - 11 - words.width / 2, 38)
        for part in (panel(words.width + 12, 18), words)
    ]


def shorten(words: str, letters: int) -> str:
    return words if len(words) <= letters else words[: letters - 3] + "..."


def ending(title: str, details: str, *, won: bool, seconds: float, touch: bool) -> list[Stamp]:
    """The won or lost screen, `seconds` after it began to appear."""
    if seconds <= 0:
        return []
    colour = GOLD if won else RED
    fade = Tween(0, 1, 0.25, easing=ease_out).at(seconds)
    drop = Tween(-40, 0, 0.4, easing=overshoot).at(seconds)
    words, facts = heading(title, 24, colour), text(details, 12, bold=True)
    again = text(play_again(touch), 11, MIST)
    width = max(words.pixels(1)[0], facts.width, 200) + 56
    x, y = WIDTH / 2, HEIGHT / 2 + drop
    return [
        veil(0.45 * fade),
        Stamp(panel(width, 96 + facts.height, colour), x, y, alpha=fade),
        Stamp(words, x, y - 15 - facts.height / 2, alpha=fade),
        Stamp(facts, x, y + 8, alpha=fade),
        Stamp(again, x, y + 26 + facts.height / 2, alpha=fade),
    ]


def play_again(touch: bool) -> str:
    return "Tap Restart to play again" if touch else "Press R to play again"


def how_to_start(touch: bool) -> str:
    return "Tap to start" if touch else "Click or press Space to start"


def checked_title(title: object) -> str:
    if not isinstance(title, str | None):
        raise TypeError(f'The title must be words, as in title="Moon cat", not {title!r:.40}.')
    return (title or "").strip()


def title_screen(title: str, prompt: str) -> list[Stamp]:
    """The title's first line in large letters, up to three more under it, and then the prompt."""
    name, _, rest = title.partition("\n")
    name = shorten(name.strip(), 60)
    fit = (WIDTH - 60) / heading(name, 10).pixels(1)[0]
    stamps = [veil(0.4), Stamp(heading(name, min(44, 10 * fit), GOLD), WIDTH / 2, 110)]
    if rest.strip():
        words = text("\n".join(filter(None, map(str.strip, rest.splitlines()))), 14, columns=76)
        plate = panel(words.width + 28, words.height + 14)
        stamps += [Stamp(part, WIDTH / 2, 160 + words.height / 2) for part in (plate, words)]
    if prompt:
        words = text(prompt, 15, bold=True)
        plate = panel(words.width + 36, 32, GOLD)
        stamps += [Stamp(part, WIDTH / 2, 250) for part in (plate, words)]
    return stamps
