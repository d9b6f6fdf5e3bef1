"""What a screen reader says as a game goes on."""

from collections.abc import Iterable
from typing import Any

from gravitykit.game.platformer import Game

WORDS = {
    "flip-up": "Gravity points up.",
    "flip-down": "Gravity points down.",
    "key": "You have a key.",
    "unlock": "Unlocked.",
    "flag": "Flag reached.",
    "respawn": "Back to the flag.",
    "grab": "Swinging from a hook.",
    "let-go": "Off the rope.",
    "splash": "In the water.",
    "gust": "In the wind of a fan.",
    "lost": "You lost. Restart to play again.",
}


def announcement(events: Iterable[str], game: Any, state: Any) -> str:
    """The sentences for one tick's events. Jumps and landings are too frequent to say."""
    return " ".join(filter(None, (_sentence(event, game, state) for event in events)))


def _sentence(event: str, game: Any, state: Any) -> str:
    platformer = isinstance(game, Game)
    match event:
        case "fuel" if platformer:
            return f"Fuel {state.fuel} of {game.level.fuel}."
        case "fuel":
            return f"{len(state.crystals)} left to collect."
        case "open":
            return "The ship is open." if platformer else "The portal is open."
        case "flip-side":
            return f"Gravity points {'right' if state.down.x > 0 else 'left'}."
        case "won":
            return f"You won in {state.time:.1f} seconds."
    return WORDS.get(event, "")
