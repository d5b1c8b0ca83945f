"""How quickly each explorable of the built site responds: ``python -m benchmarks.explorables``.

A response runs from the control's event until the browser has laid out and painted the result.
Turning the painting into pixels happens on another thread, and is not counted.
"""

import sys
from statistics import median, quantiles

from book._tools.browser import SITE, NoBrowser, launch, open_everything, visit

FRAME = 16  # milliseconds

# Moves the controls in turn, 60 times in all, so that they meet in many combinations.
TIME_MOVES = """async figure => {
    figure.scrollIntoView();
    const boxes = [...figure.querySelectorAll(".gl-control")];
    const channel = new MessageChannel();
    const times = [];
    for (let n = 0; n < 60; n++) {
        const box = boxes[n % boxes.length];
        const range = box.querySelector("[type=range]");
        const others = box.querySelectorAll(
            "[type=checkbox], [type=radio]:not(:checked), button:not([aria-disabled=true])");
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


def main() -> None:
    marker = '<figure class="explorable"'
    paths = [p for p in sorted(SITE.rglob("*.html")) if marker in p.read_text(encoding="utf-8")]
    if not paths:
        sys.exit(f"There are no explorables in {SITE}. Build the site first, with: python run.py")
    medians = []
    print(f"{'explorable':<64}{'median':>9}{'95th percentile':>18}")
    with launch() as browser, browser.new_page(viewport={"width": 1440, "height": 900}) as page:
        for path in paths:
            visit(page, path.as_uri())
            open_everything(page)
            for figure in page.locator("figure.explorable").all():
                times = figure.evaluate(TIME_MOVES)
                medians.append(median(times))
                name = f"{path.stem}#{figure.get_attribute('id')}"
                print(f"{name:<64}{medians[-1]:>6.1f} ms{quantiles(times, n=20)[-1]:>15.1f} ms")
    within = sum(time <= FRAME for time in medians)
    print(f"{within} of {len(medians)} have a median within {FRAME} ms.")


if __name__ == "__main__":
    try:
        main()
    except NoBrowser as error:
        sys.exit(str(error))
