"""How quickly each explorable of the built site responds: ``python -m benchmarks.explorables``.

Name chapters after it to time only those.
A response runs from the control's event until the browser has laid out and painted the result.
A drag is timed likewise from each move of the pointer, and again with the CPU slowed four times.
Turning the painting into pixels happens on another thread, and is not counted.
"""

import sys
from statistics import median, quantiles

from playwright.sync_api import Locator, Page

from book._tools.browser import SITE, NoBrowser, launch, open_everything, visit

FRAME = 16  # milliseconds
SLOWDOWN = 4

# Moves the controls in turn, 60 times in all, so that they meet in many combinations.
TIME_MOVES = """async figure => {
    figure.scrollIntoView();
    const boxes = [...figure.querySelectorAll(".gl-control:not(.gl-pull)")];
    if (!boxes.length) return [];
    const channel = new MessageChannel();
    const times = [];
    for (let n = 0; n < 60; n++) {
        const box = boxes[n % boxes.length];
        const range = box.querySelector("[type=range]");
        const others = box.querySelectorAll(
            "[type=checkbox], [type=radio]:not(:checked), [data-cycle], [aria-disabled=false]");
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        if (range) {
            const size = Number(range.max) + 1;
            range.value = (range.valueAsNumber + Math.ceil(size / 7)) % size;
            range.dispatchEvent(new Event("input", {bubbles: true}));
        } else {
            others[Math.floor(n / boxes.length) % others.length].click();
        }
        // A message posted during a frame is delivered after that frame has been painted.
        await new Promise(done => { channel.port1.onmessage = done; channel.port2.postMessage(0) });
        times.push(performance.now() - start);
    }
    return times;
}"""


# Moves a knob that is being held to and fro, 300 times. Only the moves that redraw are counted.
TIME_DRAG = """async knob => {
    const settings = () => JSON.stringify(knob.closest("figure").explorable.states.settings());
    const {x, y, width, height} = knob.getBoundingClientRect();
    const channel = new MessageChannel();
    const times = [];
    for (let n = 0; n < 300; n++) {
        const by = 110 * Math.sin(n / 4);
        const place = {clientX: x + width / 2 + by, clientY: y + height / 2 + by, pointerId: 1};
        const [before, move] = [settings(), new PointerEvent("pointermove", place)];
        const painted = new Promise(done => channel.port1.onmessage = done);
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        knob.dispatchEvent(move);
        channel.port2.postMessage(0);
        await painted;
        const time = performance.now() - start;
        if (settings() !== before) times.push(time);
    }
    return times;
}"""


def slowest_twentieth(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def drags(page: Page, knob: Locator) -> list[float]:
    """The 95th percentile of a drag, at full speed and slowed."""
    session, found = page.context.new_cdp_session(page), []
    for rate in (1, SLOWDOWN):
        knob.hover()
        page.mouse.down()
        session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        found.append(slowest_twentieth(knob.evaluate(TIME_DRAG)))
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        page.mouse.up()
    return found


def main() -> None:
    marker = '<figure class="explorable"'
    paths = [p for p in sorted(SITE.rglob("*.html")) if marker in p.read_text(encoding="utf-8")]
    paths = [path for path in paths if path.parent.name != "slides"]  # they repeat the chapters'
    if not paths:
        sys.exit(f"There are no explorables in {SITE}. Build the site first, with: python run.py")
    if sys.argv[1:]:
        paths = [path for path in paths if path.stem in sys.argv[1:]]
    medians, dragged = [], []
    print(
        f"{'milliseconds':<60}"
        + "".join(f"{h:>10}" for h in ("median", "95%", "drag 95%", "slowed"))
    )
    with launch() as browser, browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        for path in paths:
            visit(page, path.as_uri())
            open_everything(page)
            for figure in page.locator("figure.explorable").all():
                figure.scroll_into_view_if_needed()
                row = [float("nan")] * 2
                knobs = figure.locator(".gl-knob:visible")
                held = drags(page, knobs.nth(knobs.count() // 2)) if knobs.count() else []
                if times := figure.evaluate(TIME_MOVES):
                    row = [median(times), slowest_twentieth(times)]
                    medians.append(row[0])
                dragged += [held] if held else []
                name = f"{path.stem}#{figure.get_attribute('id')}"
                print(f"{name:<60}" + "".join(f"{ms:>10.1f}" for ms in row + held), flush=True)
    within = sum(time <= FRAME for time in medians)
    print(f"{within} of {len(medians)} have a median within {FRAME} ms.")
    within = sum(usual <= FRAME and slowed <= 2 * FRAME for usual, slowed in dragged)
    print(f"{within} of {len(dragged)} drags are within one frame, and two when slowed.")


if __name__ == "__main__":
    try:
        main()
    except NoBrowser as error:
        sys.exit(str(error))
