"""Small models, written to be read. Each has ``fit(X, y)`` and ``predict(X)``."""

from genlib.models.bagging import *
from genlib.models.gradient_descent import *
from genlib.models.linear import *
from genlib.models.logistic import *
from genlib.models.naive_bayes import *
from genlib.models.neighbours import *
from genlib.models.trees import *
