"""What a screenshot or a printed sheet really shows."""

import io

import numpy as np
from PIL import Image, ImageColor

from genlib.notebook.colours import ROLES

LIGHT, DARK = 0, 1


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def share(picture, role, theme):
    """The share of the picture that has about the role's colour."""
    colour = np.array(ImageColor.getrgb(ROLES[role][theme]))
    return (abs(picture - colour).max(axis=-1) < 30).mean()


def shows_digits(picture, theme):
    """Whether there are strokes of ink, with bare paper between them."""
    return share(picture, "ink", theme) > 0.02 and share(picture, "paper", theme) > 0.25
