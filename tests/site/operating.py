"""Working an explorable's controls as a reader would."""

import itertools

# Puts a control at a position through its own inputs and buttons, quickly.
PLACE = """(box, {position, words}) => {
    const [range, tick, next, cycle] = [
        "[type=range]", "[type=checkbox]", "[data-by='1']", "[data-cycle]",
    ].map(selector => box.querySelector(selector));
    const at = () => box.querySelector("b, small")?.textContent
        ?? words[+(cycle.ariaPressed === "true")];
    if (range) {
        range.value = position;
        range.dispatchEvent(new Event("input", {bubbles: true}));
    } else if (tick) {
        if (tick.checked !== Boolean(position)) tick.click();
    } else if (next || cycle) {
        const back = next && words.indexOf(at()) > position;
        const button = back ? box.querySelector("[data-by='-1']") : next ?? cycle;
        for (const _ of words) if (at() !== words[position]) button.click();
    } else if (box.matches(".gl-pull")) {
        box.querySelector("[data-reset]").click();
    } else {
        box.querySelectorAll("[type=radio]")[position].click();
    }
}"""

# Whether all of an element is on the screen, and clear of the bar at the top.
IN_VIEW = """element => {
    const {top, bottom, left, right} = element.getBoundingClientRect();
    const bar = document.querySelector(".bar").getBoundingClientRect();
    const covered = bar.left < right && !element.closest(".gl-full") ? bar.bottom : 0;
    return top >= covered && bottom <= innerHeight && left >= 0 && right <= innerWidth;
}"""
# The size in pixels of the smallest text that shows in a figure's pictures.
SMALLEST_TEXT = """figure => Math.min(...[...figure.querySelectorAll(".gl-panels text")]
    .filter(text => text.getBoundingClientRect().width)
    .map(text => parseFloat(getComputedStyle(text).fontSize)
        * text.ownerSVGElement.getScreenCTM().a))"""


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, by):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=8)
    page.mouse.up()


class Finger:
    """Touches that go through the browser's own gestures, so that they can scroll."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def swipe(self, start, by):
        # It rests at the end, or the page would fly on.
        for n, share in enumerate([i / 10 for i in range(11)] + [1] * 3):
            point = {"x": start[0] + share * by[0], "y": start[1] + share * by[1]}
            self.send("touchMove" if n else "touchStart", point)
            self.page.wait_for_timeout(20 if share < 1 else 60)
        self.send("touchEnd")
        self.page.wait_for_timeout(100)

    def send(self, kind, *points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


class Explorable:
    def __init__(self, figure):
        self.figure = figure
        self.name = figure.get_attribute("id")
        self.boxes = figure.locator(".gl-control").all()
        data = figure.evaluate(
            "({explorable: {states: {controls, states}}}) => ({controls, states})"
        )
        self.controls = data["controls"]
        self.start = tuple(control["start"] for control in self.controls)
        states = itertools.product(*(range(len(control["words"])) for control in self.controls))
        self.drawn = {state: row[1:] for state, row in zip(states, data["states"], strict=True)}

    def picture(self):
        return self.figure.locator(".gl-panels").inner_html()

    def place(self, state):
        for box, control, position in zip(self.boxes, self.controls, state, strict=True):
            box.evaluate(PLACE, {"position": position, "words": control["words"]})

    def telling_step(self, i):
        """A state from which one step of control ``i`` should change the picture, if there is one.

        Some controls act only after a reveal or a later step, so the first state may not do.
        """
        for state, picture in self.drawn.items():
            stepped = (*state[:i], state[i] + 1, *state[i + 1 :])
            if self.drawn.get(stepped, picture) != picture:
                return state
        return None

    def step_by_keyboard(self, i):
        box = self.boxes[i]
        if (arrows := box.locator("[type=range], [type=radio]:checked")).count():
            arrows.press("ArrowRight")
        else:
            box.locator("[type=checkbox], [data-by='1'], [data-cycle]").press("Space")

    def step_by_mouse(self, i, position):
        box = self.boxes[i]
        if (slider := box.locator("[type=range]")).count():
            slider.scroll_into_view_if_needed()
            track, thumb = slider.bounding_box(), 16
            step = (track["width"] - thumb) / (len(self.controls[i]["words"]) - 1)
            start = track["x"] + thumb / 2 + position * step, centre(slider)[1]
            drag(slider.page, start, (step, 0))
        elif (radios := box.locator("[type=radio]")).count():
            radios.nth(position + 1).click()
        else:
            box.locator("[type=checkbox], [data-by='1'], [data-cycle]").click()


def explorables(page):
    return [Explorable(figure) for figure in page.locator("figure.explorable").all()]
