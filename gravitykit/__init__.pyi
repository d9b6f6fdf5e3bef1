# Every public name. Each is a promise: it keeps working in all later versions.
from .course.asking import ask as ask
from .course.checking.checker import check as check
from .course.checking.exercise import Exercise as Exercise
from .course.checking.exercise import Mistake as Mistake
from .course.checking.given.numbers import given as given
from .course.checking.pictures.picture import Picture as Picture
from .course.checking.readiness import ready as ready
from .course.keeping.keep import keep as keep
from .course.keeping.mine import mine as mine
from .course.questions import Choice as Choice
from .course.questions import Question as Question
from .course.source import show_source as show_source
from .game.bodies import Actor as Actor
from .game.controls import Controls as Controls
from .game.level import Level as Level
from .game.platformer import Game as Game
from .game.tile import Tile as Tile
from .maze.chase import Chase as Chase
from .maze.maze import Maze as Maze
from .measure.drop import drop as drop
from .measure.lab_motion import read_motion as read_motion
from .physics.motion import bounce as bounce
from .physics.motion import collide as collide
from .physics.motion import move as move
from .physics.vector import Vec as Vec
from .safety.errors import LevelError as LevelError
from .safety.errors import StageError as StageError
from .view.editor.widget import edit as edit
from .view.film.tracker import track as track
from .view.live.gif import save_gif as save_gif
from .view.live.solving import solve as solve
from .view.loop import loop as loop
from .view.play import play as play
from .view.render.tweens import Tween as Tween
from .web.sharing.share import share as share

__version__: str
