"""Names that `show_source` has accepted in a release, and what does that job today.

Students keep their copies of the lessons, so renaming anything in the engine adds a line here.
"""

FORMER_NAMES: dict[str, str] = {
    "Chase._leg": "Chase._substep",
    "Chase._walkers": "Chase._travellers",
    "Game._arrive": "arrive",
    "Game._cap_fall": "cap_fall",
    "Game._follows_curves": "stays_on",
    "Game._leg": "substep",
    "Game._move": "clear_time",
    "Game._respond": "respond",
    "Terrain._inside": "time_to_cross",
    "Terrain.boundary": "clear_time",
    "Terrain.solids": "Terrain.around",
    "Terrain.zones_round": "time_to_cross",
    "Walker": "Traveller",
    "checked_state": "run_rule",
    "look_time": "travel_time",
    "make_slide": "Level.slides",
    "read_jump_button": "read_controls",
    "surfaces.collide": "bounce_off",
    "wants_jump": "can_jump",
}
