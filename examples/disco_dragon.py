"""Disco dragon: a game with a boss. Paste it in a cell, or `gravitykit share disco_dragon.py`."""

from math import hypot, sin

from gravitykit import Actor, Game, Level, Tile, Vec, play

FROG = "..gg.gg.\n.ggkggkg\n.ggggggg\n.gggpppp\nggyyygcc\nggyyyg..\n.g...g.."
BAT = "v.....v\nvv.v.vv\nvvyvyvv\n..vvv..\n\n..v.v..\n.vyvyv.\nvvvvvvv\nv.....v"  # two frames
WINGS_UP = "..w.w....v..v..\n..ccc...vv.vv..\n.kkkkk.vvvvvvv.\nckkckk.vvvvvv..\n"  # and shades
WINGS_DOWN = "..w.w..........\n..ccc..........\n.kkkkk.........\nckkckk.vvvvvvv.\n"
BODY = "cccccc.vvvvv..p\nw.wcccccvvcc..c\n.ccwwcccccccccc\n...wwwcccccccc.\n....b....b.....\n\n"
STREET = """
    ................................V.................V.........
    ...................V............NNNNN..................V....
    .............NNNN..........V................................
    ..P......NN.....................................NN.........E
    NNNNNNNNNNNNNNNNNNNNNN...NNNNNNNNNNNNNN....NNNNNNNNNNNNNNNNN"""
ROOF = "N..................N\n" * 4 + "N..............Z...N\nN......NNN.........N\n"
ROOF += "N..................N\nN..NN.......NN.....N\nNP.................N\n" + "N" * 20
DUSK = "0 = #190a3d\n1 = #31105c\n2 = #561673\n3 = #861f7d\n4 = #b93077\n5 = #e8546b\n"
TUNE = "speed=8 A . C5 E5 - C5 A . | G . B D5 - B G . | F . A C5 - F5 E5 C5 | E5 - B - G# - E ."
BASS = "triangle " + "A2 A3 " * 4 + "G2 G3 " * 4 + "F2 F3 " * 4 + "E2 E3 " * 4
SOUNDS = {"zap": "speed=40 C6 G5 C5", "hit": "x x", "roar": "saw E2 D2 C2", "ouch": "saw A3 F3 D3"}


def layer(colour):  # a pixel map whose every letter comes from colour(x, y), with y down
    return DUSK + "\n".join("".join(colour(x, y) for x in range(64)) for y in range(36))


def sunset(x, y):
    is_sun = hypot(x - 32, y - 20) < 8.5 and y not in (20, 23, 25)
    return ("o" if y < 20 else "5") if is_sun else str(min(4, (y + (x + y) % 2) // 6))


def towers(x, y):
    is_window = x % 8 in (2, 4) and y % 2 and x * y % 7 < 2
    return "." if x % 8 > 6 or y < 26 + 4 * sin(x // 8 * 5) else "3" if is_window else "0"


def heard(state, event):
    return state.changed(events=[*state.events, event])


def hurt(state, body, game, normal):
    state = heard(state.without(body), "ouch").remember(hearts=state.memory["hearts"] - 1)
    return state if state.memory["hearts"] > 0 else state.changed(status="lost")


def fight(state, dragon):  # It swoops, and breathes one flame at you, or three when it is angry.
    goal = Vec(15 + 2 * sin(state.time * 0.9), 4.2 + 2 * sin(state.time * 1.7))
    if round(state.time * 60) % 90 == 60:
        aim = (state.player.position - dragon.position).unit() * 7
        for angle in [0] if state.memory["boss"] > 5 else [-25, 0, 25]:
            state = heard(state.spawn(FIRE, dragon.position, aim.rotated(angle)), "roar")
    return state.with_body(dragon, velocity=(goal - dragon.position) * 3)


def rule(state, controls, game):
    zap = next((body for body in state.bodies if body.name == "zap"), None)  # one at a time
    for body in state.bodies:
        away = body.position - state.player.position
        is_hit = zap and (body.position - zap.position).length() < body.actor.radius + 0.4
        if body.name in ("zap", "fire"):
            if away.length() > 16 or body.velocity.length() < 6.9:  # A wall has slowed it.
                state = state.without(body)
        elif is_hit and body.name == "bat":
            state = heard(state.without(zap).without(body), "hit")
        elif is_hit and state.time > state.memory["safe"]:  # A hit makes it safe for a moment.
            state = heard(state.without(zap), "hit").remember(safe=state.time + 0.8)
            state = state.remember(boss=state.memory["boss"] - 1)
            state = state if state.memory["boss"] else state.without(body).changed(status="won")
        elif body.name == "dragon":
            state = fight(state, body)
        elif away.length() < 9:  # A bat has seen you.
            state = state.with_body(body, velocity=away.unit() * -2.5)
    way = controls.right - controls.left or state.memory["way"]
    if "zap" in controls.actions and not zap:
        state = heard(state.spawn(ZAP, state.player.position, Vec(18 * way, 0)), "zap")
    return state.remember(way=way)


FLYING = {"gravity": 0, "solid": False}
ZAP = Actor("zap", radius=0.2, image=".c.\ncwc\n.c.", **FLYING)
FIRE = Actor("fire", touch=hurt, radius=0.3, image=".rr.\nrwyr\nryyr\n.rr.", **FLYING)
tiles = {
    "N": Tile("neon", solid=True, image="cccccccc\n" + "bkkkkkkk\n" * 6 + "bbbbbbbb"),
    "V": Actor("bat", touch=hurt, image=BAT, **FLYING),
    "Z": Actor("dragon", radius=1.4, image=WINGS_UP + BODY + WINGS_DOWN + BODY, **FLYING),
}
rules = {"memory": {"hearts": 5, "boss": 10, "safe": 0, "way": 1}, "actions": {"zap": "x"}}
games = [Game(Level.parse(text, tiles=tiles), **rules).using(rule=rule) for text in (STREET, ROOF)]
play(
    games,
    title="Disco dragon\nA dragon has taken over the rooftop dance floor.\nRun, jump, and zap (X).",
    player=FROG,
    background=[layer(sunset), layer(towers)],
    music=[TUNE, BASS, "x . . . x . x ."],
    sounds={**SOUNDS, "won": "speed=10 C5 E5 G5 C6 - G5 C6 - - -"},
    hud=lambda state: "♥" * state.memory["hearts"] + "   Dragon " + "★" * state.memory["boss"],
)
