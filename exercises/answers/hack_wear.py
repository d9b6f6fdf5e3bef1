"""The hack in which a bounce block wears out."""

import math

import gravitykit.course.checks.drawings as drawings
import gravitykit.course.checks.outcomes as outcomes

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.random_cases import direction, vector
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.game.tile import Tile
from gravitykit.physics.vector import Vec

NEW, WEAR = 0.9, 0.8  # of the height: what a new block returns, and what a landing leaves of that
GENTLE = 1.0  # m/s: a slower arrival is no landing
UP = (0, 1)


def worn_restitution(landings: int) -> float:
    return math.sqrt(NEW * WEAR**landings)


def wear_rule(slip: str = "") -> Function:
    """The right rule, or one with the named slip."""

    def wear_out(state: State, tile: Tile, game: Game, normal: Vec) -> State:
        velocity, landings = state.player.velocity, state.memory["landings"]
        arriving = -velocity.dot(normal)
        if arriving < GENTLE and slip != "standing":
            return state
        restitution = worn_restitution(landings + (slip == "early"))
        bounces = {
            "whole": (velocity + normal * (2 * arriving)) * restitution,
            "straight": normal * (arriving * restitution),
            "added": velocity + normal * (arriving * restitution),
        }
        after = bounces.get(slip, velocity + normal * (arriving * (1 + restitution)))
        return state.changed(velocity=after).remember(landings=landings + (slip != "uncounted"))

    return wear_out


EXERCISES = [
    Exercise(
        "worn_restitution",
        worn_restitution,
        [0, 1, 3],
        random_case=lambda dice: dice.randint(0, 8),
        tolerance=0.005,
        mistakes=[
            Mistake(
                "a share of the height for the restitution",
                lambda landings: NEW * WEAR**landings,
                "That is the share of the height. A restitution is a share of the speed.",
            ),
            Mistake(
                "the wear is not rooted",
                lambda landings: math.sqrt(NEW) * WEAR**landings,
                "Right for a new block. But the wear is a share of the height too.",
            ),
            Mistake(
                "worn before its first landing",
                lambda landings: worn_restitution(landings + 1),
                "One landing too worn. With 0 landings so far, the block is new.",
            ),
            Mistake(
                "lost the same amount each time",
                lambda landings: math.sqrt(max(0, NEW * (1 - (1 - WEAR) * landings))),
                "Each landing takes a fifth of what is left, and not of what it began with.",
            ),
        ],
        hint="First find the share of the height. Then ask what share of the speed gives it.",
        picture=drawings.restitution,
    ),
    Exercise(
        "wear_out",
        wear_rule(),
        [
            ((0, -10), UP, 0),
            ((7, -12), UP, 2),
            ((7, 0), UP, 1),
            ((0, 9), UP, 1),
            ((8, 3), (-1, 0), 1),
        ],
        random_case=lambda dice: (vector(dice), direction(dice), dice.randint(0, 5)),
        measure=outcomes.after_touching,
        label="The state after a touch at {0} m/s, with the normal {1}, after {2} landings",
        tolerance=0.005,
        margin=0.05,
        mistakes=[
            Mistake(
                "the count is not in the state",
                wear_rule("uncounted"),
                "The bounce is right, but the state that you return has the old count. The "
                "count belongs in its memory, and `remember` makes a new state.",
            ),
            Mistake(
                "standing wears it out",
                wear_rule("standing"),
                "This player is not landing. The rule runs all the time that they touch the block.",
            ),
            Mistake(
                "worn before the bounce",
                wear_rule("early"),
                "This landing has worn the block too soon. Bounce first, and count afterwards.",
            ),
            Mistake(
                "slowed the sideways velocity",
                wear_rule("whole"),
                "The block pushes only along its normal, so the sideways part should not shrink.",
            ),
            Mistake(
                "lost the sideways velocity",
                wear_rule("straight"),
                "A runner would stop dead and go straight up. Keep the part along the surface.",
            ),
            Mistake(
                "added to the arriving velocity",
                wear_rule("added"),
                "The player is still going into the block. First take away the arriving part.",
            ),
        ],
        hint="Work along `normal`, so that a wall of rubber bounces too.",
        success="It wears with every landing, and Rewind makes it new again.",
        picture=drawings.wear_out,
    ),
]
