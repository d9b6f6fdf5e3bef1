"""From the keys that a person presses to the controls that a game is given."""

from collections.abc import Iterable, Mapping
from typing import Any

from gravitykit.game.controls import Controls
from gravitykit.physics.vector import ZERO, Vec
from gravitykit.safety.errors import nearest

Keys = Mapping[str, str | Iterable[str]]

DEFAULT_KEYS: Keys = {
    "left": ("left", "a"),
    "right": ("right", "d"),
    "up": ("up", "w"),
    "down": ("down", "s"),
    "jump": ("space",),
}
COMMAND_KEYS = {"p": "pause", "r": "restart", "n": "step"}
LEAVE_KEY = "m"  # in a game that is inside the menus or the editor
REPLAY_KEY = "g"  # for ghost, once there is a run to replay
ACTION = "action "  # before the name of a game's own control, which could be any word
NAMED_KEYS = ("left", "right", "up", "down", "space", "enter", "shift", "backspace")

ON_SCREEN = {"left": Vec(-1, 0), "right": Vec(1, 0), "up": Vec(0, 1), "down": Vec(0, -1)}
OPPOSITE = {"left": "right", "right": "left"}


def key_name(typed: object) -> str:
    """Give a key the one spelling that page/devices.js uses too.

    >>> key_name("ArrowLeft"), key_name(" "), key_name("Z")
    ('left', 'space', 'z')
    """
    name = "space" if typed == " " else str(typed).lower().replace("arrow", "").strip()
    if len(name) != 1 and name not in NAMED_KEYS:
        raise ValueError(
            f"There is no key {typed!r} to play with. Use one character, such as 'z', "
            f"or one of: {', '.join(NAMED_KEYS)}."
        )
    return name


def bindings(keys: Keys | None, actions: Mapping[str, str] | None = None) -> dict[str, str]:
    """Say what each key does. Controls and actions that `keys` does not name keep their keys."""
    chosen = {} if keys is None else keys
    if not isinstance(chosen, Mapping):
        raise ValueError("keys must be a dictionary, as in keys={'jump': 'z'}.")
    known = {**DEFAULT_KEYS, **(actions or {})}
    for control in chosen:
        if control not in known:
            meant = nearest(str(control), known) or "jump"
            raise ValueError(
                f"{control!r} is not a control. The controls are {', '.join(known)}. "
                f"Write the control and then its key, as in keys={{{meant!r}: 'z'}}."
            )
    usual = {control: names for control, names in known.items() if control not in chosen}
    return COMMAND_KEYS | {
        key_name(name): control if control in DEFAULT_KEYS else ACTION + control
        for control, names in {**usual, **chosen}.items()
        for name in (names if isinstance(names, list | tuple | set) else [names])
    }


class Held:
    """What is held down, remembering a tap that came and went between two ticks."""

    def __init__(self) -> None:
        self.now: set[str] = set()
        self.tapped: set[str] = set()

    def report(self, held: Iterable[str]) -> None:
        """Take the browser's word for what is down at this moment."""
        before, self.now = self.now, set(held)
        self.tapped |= self.now - before

    def take(self) -> set[str]:
        """Return what counts as down for one tick."""
        down, self.tapped = self.now | self.tapped, set()
        return down


def as_controls(names: Iterable[str], pointer: Vec = ZERO) -> Controls:
    """Make the Controls in which just these are on."""
    held = set(names)
    pressed: dict[str, Any] = dict.fromkeys(held & {*DEFAULT_KEYS, "click"}, True)
    if actions := {name.removeprefix(ACTION) for name in held if name.startswith(ACTION)}:
        pressed["actions"] = actions
    return Controls(**pressed, pointer=pointer)


def meaning(key: str, down: Vec) -> str:
    """Say which way a direction key points for a player whose feet point `down` on the screen.

    >>> meaning("right", Vec(0, -1)), meaning("right", Vec(0, 1)), meaning("up", Vec(1, 0))
    ('right', 'left', 'right')
    """
    along = ON_SCREEN[key].dot(down.rotated(90))
    if abs(along) > 0.3:  # On a slope both pairs of keys run, which beats guessing.
        return "right" if along > 0 else "left"
    return "down" if ON_SCREEN[key].dot(down) > 0 else "up"


class Steering:
    """Makes keys match what is seen, whichever way gravity and the camera point.

    A key keeps its meaning for as long as it is down, so holding one runs all round a planet.
    """

    def __init__(self) -> None:
        self.meanings: dict[str, str] = {}
        self.down = Vec(0, -1)

    def controls(self, held: set[str], down: Vec, *, turning_camera: bool = False) -> Controls:
        """Turn held keys into controls; `down` is the way gravity points on the screen."""
        kept = self.meanings
        if down.dot(self.down) < -0.9 and not turning_camera:
            # A flip swaps the player's left and right, but they should run on the same way.
            kept = {key: OPPOSITE.get(control, control) for key, control in kept.items()}
        self.down = down
        ways = held & ON_SCREEN.keys()
        self.meanings = {key: kept.get(key) or meaning(key, down) for key in ways}
        # Up jumps as well (or down, on the ceiling), as it does in most platformers.
        jump = "jump" in held or "up" in (self.meanings.get("up"), self.meanings.get("down"))
        return as_controls([*self.meanings.values(), *held - ways, *["jump"] * jump])
