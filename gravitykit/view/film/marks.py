"""All that a student has marked on one film. Places are in pixels, across and down."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from gravitykit.safety.errors import PlainError

Pixel = tuple[float, float]


class FilmError(PlainError, ValueError):
    """Something that `track` needs is missing or wrong. The message says what to do."""


class Mark(NamedTuple):
    frame: int  # counted from 0
    time: float  # s on the film's own clock, which may be in slow motion
    x: float
    y: float
    by_hand: bool


@dataclass(frozen=True)
class Marks:
    film: str = ""  # the name of its file
    fingerprint: str = ""  # tells one film from another, whatever they are called
    size: Pixel = (640, 360)
    slowed: float = 1  # how many times slower than life the film plays
    first: int = 0  # frame
    last: int = 0
    camera: str = "square"  # to the motion; or "turned", with a plumb; or "leaning", with corners
    length: float = 0  # m between the ends, or up the rectangle. It is 0 until it is known
    width: float = 0  # m across the rectangle
    ends: tuple[Pixel, ...] = ()
    plumb: tuple[Pixel, ...] = ()  # the top and then the foot of something upright
    corners: tuple[Pixel, ...] = ()
    ball: tuple[Mark, ...] = ()  # in order of time

    @property
    def lack(self) -> str:
        """What must still be done before there are positions in metres, or ""."""
        if self.camera == "leaning":
            if len(self.corners) < 4 or min(self.length, self.width) <= 0:
                return "mark the four corners of a rectangle, and type its height and width"
        elif len(set(self.ends)) < 2 or self.length <= 0:
            return "mark both ends of a known length, and type how long it is"
        if self.camera == "turned" and len(set(self.plumb)) < 2:
            return "mark the top and the foot of something upright"
        return "" if len(self.ball) > 1 else "click the ball"

    def for_page(self) -> dict[str, Any]:
        """As `Marks` in page/marking.js."""
        places = {
            name: [{"x": x, "y": y} for x, y in getattr(self, name)]
            for name in ("ends", "plumb", "corners")
        }
        ball = [
            {"frame": frame, "time": time, "x": x, "y": y, "byHand": by_hand}
            for frame, time, x, y, by_hand in self.ball
        ]
        return asdict(self) | places | {"ball": ball}

    @classmethod
    def from_page(cls, said: dict[str, Any]) -> "Marks":
        places = {
            name: tuple((point["x"], point["y"]) for point in said[name])
            for name in ("ends", "plumb", "corners")
        }
        ball = tuple(
            Mark(mark["frame"], mark["time"], mark["x"], mark["y"], mark["byHand"])
            for mark in said["ball"]
            if said["first"] <= mark["frame"] <= said["last"]
        )
        fields: dict[str, Any] = said | places | {"size": tuple(said["size"]), "ball": ball}
        return cls(**fields)
