"""A tune typed as text, such as "speed=8 C E G - . C5"."""

import re
from typing import Any

from gravitykit.safety.errors import PlainError

WAVES = ("square", "triangle", "sine", "saw")
SLOWEST, FASTEST = 0.25, 100  # beats a second
LONGEST = 180  # s
SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}  # above C
ACCIDENTALS = {"": 0, "#": 1, "♯": 1, "b": -1, "♭": -1}
NOTE = re.compile(r"([a-g])([#♯b♭]?)([0-8]?)")
# Bar lines and commas count as spaces.
WORD = re.compile(r"speed\s*=\s*[^\s|,]*|[-.]|[^-.\s|,]+", re.IGNORECASE)


class SoundError(PlainError, ValueError):
    """A student's sound cannot be played. The message says why, and what to do."""


def pitch(letter: str, accidental: str, octave: str) -> float:
    """In Hz. A4 is 440, and each of an octave's twelve semitones multiplies that by 2^(1/12).

    >>> pitch("a", "", "5"), pitch("c", "", "")
    (880.0, 261.63)
    """
    above_c4 = 12 * (int(octave or 4) - 4) + SEMITONES[letter] + ACCIDENTALS[accidental]
    return round(440 * 2 ** ((above_c4 - SEMITONES["a"]) / 12), 2)


def read_notes(text: str, speed: float) -> tuple[dict[str, Any], float]:
    """The tune, and the speed (beats a second) that it ends on. A note is [wave, Hz, from, to].

    >>> read_notes("sine A - . x", speed=2)
    ({'notes': [['sine', 440.0, 0.0, 1.0], ['drum', 0, 1.5, 2.0]], 'seconds': 2.0}, 2)
    """
    notes: list[list[Any]] = []
    wave, time = WAVES[0], 0.0
    for typed in WORD.findall(text):
        word = typed.lower()
        if word in WAVES:
            wave = word
        elif word.startswith("speed"):
            speed = _speed(word)
        else:
            end = time + 1 / speed
            if note := NOTE.fullmatch(word):
                notes.append([wave, pitch(*note.groups()), time, end])
            elif word == "x":
                notes.append(["drum", 0, time, end])
            elif word not in ("-", "."):
                raise SoundError(
                    f"{typed!r:.40} is not a note. Put spaces between notes, as in 'C E G - F#5'. "
                    f"The waves are {', '.join(WAVES)}. A file's name is like 'zap.wav'."
                )
            elif word == "-" and notes and notes[-1][-1] == time:  # or else it is more rest
                notes[-1][-1] = end
            time = end
        if time > LONGEST:
            raise SoundError(f"It is over {LONGEST} s long. Music repeats, so type it only once.")
    if not notes:
        raise SoundError("It has no notes. Type some, such as 'C E G', or give None for silence.")
    return {"notes": notes, "seconds": time}, speed


def _speed(word: str) -> float:
    number = word.partition("=")[2].strip()
    if not re.fullmatch(r"\d*\.?\d+", number) or not SLOWEST <= float(number) <= FASTEST:
        raise SoundError(
            f"{word!r:.40} is no speed. It is in beats a second, from {SLOWEST} to {FASTEST}, "
            "as in speed=8."
        )
    return float(number)
