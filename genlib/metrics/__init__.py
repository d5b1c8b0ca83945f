"""Ways to judge a classifier: counts of its mistakes, and curves over its thresholds."""

from genlib.metrics.binary import *
from genlib.metrics.calibration import *
from genlib.metrics.curves import *
from genlib.metrics.multiclass import *
from genlib.metrics.rates import *
