"""Each state is drawn on a copy of the blank panels, which must behave as a new one would."""

import gc

from matplotlib.transforms import TransformNode

from genlib.notebook.panels import make_panels
from genlib.notebook.scenes import Scene


def test_no_new_transform_can_take_the_id_that_a_label_follows_its_axes_by():
    """One that did would leave the label where it stood before the layout."""
    [panel] = make_panels(["Empty axes."], None)
    gc.collect()
    scene = Scene(lambda ax: "", [panel], {}, {})
    scene.run({})
    gc.collect()
    taken = {id(each) for each in gc.get_objects() if issubclass(type(each), TransformNode)}
    followers = panel.ax.transAxes._parents.keys()
    assert followers and followers <= taken
