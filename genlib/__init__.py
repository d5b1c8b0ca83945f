"""A small library for studying generalisation. Importing it loads numpy and nothing heavier."""

from genlib import datasets as datasets
from genlib.bias_variance import *
from genlib.bootstrap import *
from genlib.dimensionality import *
from genlib.distances import *
from genlib.fairness import *
from genlib.features import *
from genlib.hypotheses import *
from genlib.losses import *
from genlib.metrics import *
from genlib.models import *
from genlib.problems import *
from genlib.selection import *
from genlib.splits import *

# Each module lists its own public names. Of the modules themselves, only `datasets` is one.
__all__ = ["datasets", *(n for n, thing in vars().items() if callable(thing) and n[0] != "_")]
