"""Lesson 0b, build with loops: three lists, each made by a loop."""

from random import Random

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.pictures.picture import Picture

Place = tuple[int, int]

RETURNED_EARLY = "Yours gets no further than the first item. Every one must be in the list."
EMPTIED = (
    "Only the last item is in your list. It takes one empty list, made before a loop, "
    "and an `append` inside the loop."
)
EMPTY = (
    "Your list comes back empty. The list that you return must be the one that gets the "
    "items, with `append`, inside a loop."
)


def stairs(count: int) -> list[int]:
    return list(range(1, count + 1))


def filled(heights: list[int]) -> list[int]:
    return [height or 1 for height in heights]


def fuel_for(heights: list[int]) -> list[Place]:
    return [(index, height + 1) for index, height in enumerate(heights) if height > 0]


def some_heights(dice: Random) -> list[int]:
    """The first and the last are towers, so that each mistake fails in one way only."""
    middle = [dice.choice([0, 0, 1, 2, 3, 5]) for _ in range(dice.randrange(7))]
    return [dice.randint(1, 5), *middle, dice.randint(1, 5)]


def towers(heights: list[int]) -> Picture:
    rock = {(x, y): "#" for x, height in enumerate(heights) for y in range(min(height, 30))}
    return Picture("").tiles(rock | {(x, 0): "X" for x, h in enumerate(heights) if h == 0})


EXERCISES = [
    Exercise(
        "stairs",
        stairs,
        [3, 5, 1, 8],
        random_case=lambda dice: dice.randint(1, 20),
        mistakes=[
            Mistake(
                "started from 0",
                lambda count: list(range(count)),
                "You have the right number of steps, but each is 1 too low. Add 1 to each.",
            ),
            Mistake(
                "one step short",
                lambda count: list(range(1, count)),
                "The top step is missing. The last must be `count` itself.",
            ),
            Mistake(
                "a pit before the stairs",
                lambda count: list(range(count + 1)),
                "There is an extra 0 at the start. "
                "Go round `count` times, and add 1 to each number.",
            ),
            Mistake(
                "started from 2",
                lambda count: list(range(2, count + 2)),
                "Each step is 1 too high. The first must be 1, and the last `count`.",
            ),
            Mistake(
                "steps of 2 m",
                lambda count: list(range(3, 2 * count + 2, 2)),
                "Your steps are 2 m each, like those in the cell above. These start at 1, and "
                "go up by 1.",
            ),
            Mistake("returned inside the loop", lambda count: [1], RETURNED_EARLY),
            Mistake("kept only the last", lambda count: [count], EMPTIED),
            Mistake("added nothing", lambda count: [], EMPTY),
            Mistake(
                "appended the count",
                lambda count: [count] * count,
                "Every step is `count` high. Each must be 1 higher than the one before.",
            ),
            Mistake(
                "the height never grows",
                lambda count: [1] * count,
                "Every step is 1 m high. Each must be 1 higher than the one before, up to `count`.",
            ),
            Mistake(
                "returned a number",
                lambda count: count,
                "That is only the top step. Return the whole list.",
            ),
            Mistake(
                "always three steps",
                lambda count: [1, 2, 3],
                "That is right for 3 steps only. Let `count` say how often the loop goes round.",
            ),
        ],
        hint="Start with `[]`. Loop over `range(count)`, which counts from 0, and `append` "
        "each number plus 1. Return the list after the loop.",
        picture=lambda heights, count: towers(heights),
    ),
    Exercise(
        "filled",
        filled,
        [[2, 0, 3], [1, 0, 0, 4], [3, 2], [0, 5, 0]],
        random_case=some_heights,
        mistakes=[
            Mistake(
                "changed nothing",
                lambda heights: heights,
                "The pits are still there. The list that you return needs a 1 in place of each 0.",
            ),
            Mistake(
                "lost the towers",
                lambda heights: [1 for height in heights if height == 0],
                "The pits are filled, but the towers have gone. Each tower's height must go "
                "into the new list too.",
            ),
            Mistake(
                "left the pits out",
                lambda heights: [height for height in heights if height != 0],
                "The pits have gone, so the level is shorter. `append` a 1 in place of each.",
            ),
            Mistake(
                "raised everything",
                lambda heights: [height + 1 for height in heights],
                "The towers have grown too. Only a 0 may be changed, and every other height "
                "stays as it was.",
            ),
            Mistake(
                "flattened everything",
                lambda heights: [1] * len(heights),
                "The towers have become 1 too. For those, `append` the height that they had.",
            ),
            Mistake(
                "changed the towers and not the pits",
                lambda heights: [1 if height else 0 for height in heights],
                "Yours changes the towers and leaves the pits. A pit is where the height `== 0`.",
            ),
            Mistake(
                "kept the pit as well",
                lambda heights: [n for h in heights for n in ([h] if h else [1, 0])],
                "Each pit gets its 1, and then its 0 too. Each height must add just one item: "
                "`if` and `else:` choose between two.",
            ),
            Mistake("returned inside the loop", lambda hs: filled(hs)[:1], RETURNED_EARLY),
            Mistake("kept only the last", lambda heights: filled(heights)[-1:], EMPTIED),
            Mistake("added nothing", lambda heights: [], EMPTY),
        ],
        hint="For each height, `append` one item to a new list: 1 for a pit, or else that height.",
        picture=lambda answer, heights: towers(answer),
    ),
    Exercise(
        "fuel_for",
        fuel_for,
        [[2, 0, 3], [1, 4], [3, 3, 0, 0, 1], [5]],
        random_case=some_heights,
        mistakes=[
            Mistake(
                "fuel over the pits",
                lambda heights: [(x, height + 1) for x, height in enumerate(heights)],
                "The pits have fuel too. A can belongs only where the height is more than 0.",
            ),
            Mistake(
                "did not add 1",
                lambda heights: [(x, y - 1) for x, y in fuel_for(heights)],
                "Each can is 1 too low. It goes at the tower's height plus 1.",
            ),
            Mistake(
                "height before index",
                lambda heights: [(y, x) for x, y in fuel_for(heights)],
                "Each tuple is the wrong way round. The index comes first, and then the height.",
            ),
            Mistake(
                "counted from 1",
                lambda heights: [(x + 1, y) for x, y in fuel_for(heights)],
                "Each can is one tower too far along. The first tower's index is 0.",
            ),
            Mistake(
                "the height for the index",
                lambda heights: [(height, height + 1) for height in heights if height],
                "Each tuple starts with the tower's height, and not its index. The indexes are "
                "0, 1, 2 and so on, as `range(len(heights))` gives them.",
            ),
            Mistake(
                "the index for the height",
                lambda heights: [(x, x + 1) for x, _ in fuel_for(heights)],
                "Your heights are the index plus 1. The tower's height is `heights[index]`.",
            ),
            Mistake(
                "tested the index",
                lambda heights: [(x, h + 1) for x, h in enumerate(heights) if x > 0],
                "Yours skips index 0, and not the pits. What makes a pit is the height, "
                "`heights[index]`, and not the index itself.",
            ),
            Mistake(
                "did not count the pits",
                lambda heights: [(n, y) for n, (_, y) in enumerate(fuel_for(heights))],
                "After a pit, your indexes are too small. A pit has an index too, so count it.",
            ),
            Mistake(
                "the first of two equal towers",
                lambda heights: [(heights.index(h), h + 1) for h in heights if h],
                "Towers of the same height all get the index of the first. "
                "Loop over `range(len(heights))` to get each one's own.",
            ),
            Mistake(
                "no tuples",
                lambda heights: [number for place in fuel_for(heights) for number in place],
                "The numbers are right, but they are not in pairs. `append` each pair as one "
                "tuple, in brackets of its own.",
            ),
            Mistake(
                "only the heights",
                lambda heights: [y for _, y in fuel_for(heights)],
                "Those are the right heights. Each needs its index too, in a tuple.",
            ),
            Mistake("returned inside the loop", lambda hs: fuel_for(hs)[:1], RETURNED_EARLY),
            Mistake("kept only the last", lambda heights: fuel_for(heights)[-1:], EMPTIED),
            Mistake("added nothing", lambda heights: [], EMPTY),
        ],
        hint="Count every index from 0, pits too. Where the height is more than 0, `append` "
        "one tuple: the index, and the height plus 1.",
        picture=lambda places, heights: towers(heights).cells(places, "fuel"),
    ),
]
