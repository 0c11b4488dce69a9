"""Light Maze hints come from its own techniques alone."""

from ...companions.logician import Logician, LogicianTutor
from .genre import LightMaze
from .reasoning import LightMazeLogician


class LightMazeTutor(LogicianTutor):
    puzzle: LightMaze

    def logician(self) -> Logician:
        return LightMazeLogician(self, self.puzzle)

    def word(self, token: str) -> str:
        return token
