"""What the browser is sent as a level scrolls."""

import pytest
from view.page import tell

from gravitykit import Level, play
from gravitykit.view.render import screen

# Three chunks high, and no two alike, since the steps never line up with them in the same way.
STEPS = ["".join(".#"[(x * x + 7 * y) % 23 < 3] for x in range(80)) for y in range(18)]
LONG = Level.parse("\n".join([*STEPS, "." * 80, "P" + "." * 79, "#" * 80]))


@pytest.fixture
def painted(monkeypatch):
    """The chunks of scenery that are sent."""
    chunks, pack = [], screen._packed

    def note(sprite, *how):
        chunks.extend([sprite] * (sprite.draw.__name__ == "_draw_chunk"))
        return pack(sprite, *how)

    monkeypatch.setattr(screen, "_packed", note)
    return chunks


def new_in_each_frame(level, painted, held):
    game, counts = play(level), []
    tell(game, "hello", ratio=1, reducedMotion=False)
    tell(game, "input", focused=False, held=held)
    for _ in range(500):
        painted.clear()
        game._runner.advance(1)
        game._runner.refresh()
        game._runner.run.screen.paint_ahead()
        counts.append(len(painted))
    return counts


def test_scenery_is_painted_a_chunk_at_a_time_however_many_scroll_into_view(painted):
    counts = new_in_each_frame(LONG, painted, ["right"])
    assert sum(counts) >= 10
    assert max(counts) == 1


def test_nothing_is_painted_ahead_for_a_level_that_fits_the_picture(painted):
    assert sum(new_in_each_frame(Level.parse("#####\n#P..#\n#####"), painted, [])) == 0
