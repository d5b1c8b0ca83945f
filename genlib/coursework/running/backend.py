"""A matplotlib backend that draws nothing, and whose ``show`` closes figures as Jupyter's does."""

from matplotlib.backends.backend_template import FigureCanvasTemplate

from genlib.coursework.running import drawing

FigureCanvas = FigureCanvasTemplate


def show(*_: object, **__: object) -> None:
    drawing.show_open_figures()
