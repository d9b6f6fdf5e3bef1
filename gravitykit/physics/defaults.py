"""The numbers that set a game's feel, unless the level or the student gives others."""


class Default(float):
    """An argument that was left out. It reads as its number, in help and in an editor."""


DEFAULTS: dict[str, float] = {
    "gravity": Default(30),  # m/s²
    "down": Default(270),  # degrees counter-clockwise from +x
    "terminal_velocity": Default(20),  # m/s
    "run_speed": Default(7),  # m/s
    "jump_height": Default(2.2),  # m
    "restitution": Default(0),  # of plain solids, and between bodies
}
