"""Unusual right answers pass the checks of lessons 13 and 14, and near misses do not."""

import math
from collections import deque

import numpy as np
import pytest

from gravitykit import check


def is_free_by_listing(navigation, row, column):
    return [row, column] in np.argwhere(navigation == 0).tolist()


def is_free_by_catching(navigation, row, column):
    try:
        return int(min(row, column) >= 0 and not navigation[row][column])
    except IndexError:
        return False


def ring_as_a_list_that_updates_seen(maze, ring, seen):
    new = [other for cell in ring for other in maze.neighbours(cell) if other not in seen]
    seen.update(new)
    return new


def path_from_a_queue_of_paths(maze, start, goal):
    queue, seen = deque([(start,)]), {start}
    while queue:
        path = queue.popleft()
        if path[-1] == goal:
            return path
        for cell in reversed(maze.neighbours(path[-1])):
            if cell not in seen:
                seen.add(cell)
                queue.append((*path, cell))


def ambush_with_arrays(maze, ghost, player, dice):
    cell, steps = np.array(player.cell), 0
    while steps < 4 and maze.is_free(cell + player.heading):
        cell, steps = cell + player.heading, steps + 1
    return cell


def guard_the_star(maze, ghost, player, dice):
    return player.cell if math.dist(ghost.cell, player.cell) < 3 else maze.find("4")[0]


def dozy_chaser(maze, ghost, player, dice):
    return list(player.cell if dice.random() < 0.9 else ghost.cell)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("is_free", is_free_by_listing),
        ("is_free", is_free_by_catching),
        ("total_worth", lambda items: np.array([0.0, 10, 20, 50, 100])[items].sum()),
        ("wall_shape", lambda u, r, d, left: int(f"{left:d}{d:d}{r:d}{u:d}", 2)),
        ("wall_shape", lambda up, right, down, left: up | right << 1 | down << 2 | left << 3),
        ("correct_corner", lambda x, gap, t: x + (gap - x) * (gap - t < x < gap + t)),
        ("next_ring", ring_as_a_list_that_updates_seen),
        ("find_path", path_from_a_queue_of_paths),
        ("ambusher", ambush_with_arrays),
        ("my_brain", guard_the_star),
        ("my_brain", dozy_chaser),
    ],
)
def test_an_unusual_right_answer_passes(exercise, answer):
    verdict = check(answer, exercise)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("is_free", lambda navigation, row, column: navigation[row, column] == 0, "far side"),
        ("is_free", lambda n, r, c: 0 <= c < len(n[0]) and r < len(n) and not n[r, c], "far side"),
        ("is_free", lambda n, r, c: min(r, c) >= 0 and n[r, c] == 0, "IndexError"),
        ("find_path", lambda maze, start, goal: maze.path(start, goal), "library's search"),
        ("find_path", lambda maze, start, goal: [start, goal], "not to a free neighbour"),
        ("my_brain", lambda maze, ghost, player, dice: maze.find("E")[0], "always chose"),
    ],
)
def test_a_near_miss_is_told_why(exercise, answer, words):
    verdict = check(answer, exercise)
    assert not verdict and words in str(verdict), verdict
