"""Long questions on thresholds and curves."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator
from numpy.random import Generator

from book._practice import Explain, Number, Picture, Variant, one_of, problem, require, table
from book._practice.long import derivation, judgement
from genlib.notebook import key
from genlib.notebook.colours import INK, PAPER


@problem("Ask an inspector", kind="choose and justify", section="which-threshold-should-we-use")
def ask_an_inspector(rng: Generator) -> Variant:
    bins = [(0.01, 0.02), (0.1, 0.15, 0.2), (0.3, 0.4), (0.6, 0.7), (0.9, 0.95)]
    s = np.array([one_of(rng, scores) for scores in bins])
    counts = np.array([100 * rng.integers(5, 10), *20 * rng.integers([6, 3, 2, 1], [12, 7, 5, 4])])
    alarm, miss = 10 * int(rng.integers(2, 7)), 20 * int(rng.integers(4, 11))
    price = int(rng.integers(5, 16))
    passing, scrapping = s * miss, (1 - s) * alarm
    alone = np.minimum(passing, scrapping)
    helped, referred = np.minimum(alone, price), price < alone
    require(2 <= referred.sum() <= 3 and not referred[0] and not referred[-1])
    require(min(abs(alone - price)) > 0.4 and min(abs(passing - scrapping)) > 0.4)
    before, after = round(counts @ alone, 6), round(counts @ helped, 6)
    saving, dearest = before - after, alarm * miss / (alarm + miss)
    fee = 50 * round(saving * one_of(rng, [0.7, 1.3]) / 50)
    require(saving > 400)
    return Variant(
        "A model gives each casting from a foundry a score $s$ for being cracked, which is the "
        "positive class. The scores are calibrated, and take five values. Here is a typical day."
        + table(["Score", *(f"{score:g}" for score in s)], ["Castings", *counts])
        + rf"Scrapping a sound casting costs $c_\text{{FP}} = {alarm}$ pounds, and passing a "
        rf"cracked one costs $c_\text{{FN}} = {miss}$. Right decisions are free. The foundry is "
        "thinking of a third choice: to refer a casting to an inspection firm, whose X-ray "
        "costs $r$ pounds and always leads to the right decision.",
        [
            Explain(
                "Say what it means for scores to be calibrated, and how you would check it.",
                [
                    r"Of the cases that score $s$, a share $s$ are positive: $\Pr[y = 1 \mid s] = "
                    "s$.",
                    "Group held-out cases by score, and compare each group's share of positives "
                    "with its score.",
                ],
            ),
            derivation(
                "Show that referring has a lower expected cost than both other choices exactly "
                r"when $r / c_\text{FN} < s < 1 - r / c_\text{FP}$.",
                r"The casting is cracked with probability $s$, so on average passing costs "
                r"$s\,c_\text{FN}$ and scrapping $(1 - s)\,c_\text{FP}$. Referring costs $r$.",
                r"Referring beats passing when $r < s\,c_\text{FN}$, which is the lower limit.",
                r"It beats scrapping when $r < (1 - s)\,c_\text{FP}$, which is the upper limit.",
            ),
            Number(
                "At what charge $r$, in pounds, does that range of scores shrink to nothing?",
                dearest,
                within=0.05,
                marks=2,
                mistakes=[(alarm, "The range closes before its upper limit reaches zero.")],
                working=f"The limits meet when $r / {miss} = 1 - r / {alarm}$ (1 mark). So "
                rf"$r = {alarm} \times {miss} / {alarm + miss} = {dearest:.2f}$ (1 mark).",
            ),
            Number(
                "With no referrals, and the best threshold, what is a day's expected cost in "
                "pounds?",
                before,
                within=1,
                marks=2,
                mistakes=[
                    (counts @ np.where(s < 0.5, passing, scrapping), "The two prices differ."),
                ],
                working=f"Scrap from a score of {alarm} / {alarm + miss} = "
                f"{alarm / (alarm + miss):.3f} up (1 mark). The five columns then cost "
                f"{' + '.join(f'{cost:g}' for cost in counts * alone)} = {before:g} (1 mark).",
            ),
            Number(
                f"With referrals at $r = {price}$, and the best choice at each score, what is "
                "a day's expected cost in pounds? Include the X-rays.",
                after,
                within=1,
                marks=2,
                mistakes=[(after - price * counts[referred].sum(), "Each referral is charged.")],
                working=f"Refer between {price / miss:.3f} and {1 - price / alarm:.3f}, pass "
                "below that, and scrap above it (1 mark). The five columns then cost "
                f"{' + '.join(f'{cost:g}' for cost in counts * helped)} = {after:g} (1 mark).",
            ),
            judgement(
                f"The firm also wants a fixed £{fee:,} a day, on top of those charges. "
                "Should the foundry hire it? A second foundry has far fewer cracked castings, "
                "though its sound and its cracked ones each score as they do here. It wants to "
                "copy the limits in (b), since the model's AUC is as high there. Advise it.",
                f"{'Hire it' if saving > fee else 'Do not hire it'}: it saves "
                f"£{saving:,.0f} a day, which is {'more' if saving > fee else 'less'} than its "
                "fixed fee.",
                "The AUC measures only the ranking, whereas (b) needs scores that are "
                "probabilities.",
                "With a lower base rate, every score overstates the chance of a crack. So the "
                "same limits would tend to pass too few castings.",
                "It should recalibrate the scores, or choose its limits, on validation data of "
                "its own.",
            ),
        ],
    )


@problem("Curves that cross", kind="choose and justify", section="which-threshold-should-we-use")
def curves_that_cross(rng: Generator) -> Variant:
    early = np.array([(0, 0), *rng.integers([(1, 5), (5, 8)], [(2, 8), (8, 10)]), (10, 10)]) / 10
    late = np.array([(0, 0), *rng.integers([(2, 5), (4, 9)], [(4, 8), (6, 11)]), (10, 10)]) / 10
    for curve in early, late:
        run, rise = np.diff(curve, axis=0).T
        require(all(np.diff(rise / run) < -0.01))
    require(late[2, 1] > early[2, 1])
    curves = dict(zip("AB", one_of(rng, [(early, late), (late, early)]), strict=True))
    area = {name: np.trapezoid(curve[:, 1], curve[:, 0]) for name, curve in curves.items()}
    rate, alarm = one_of(rng, [0.04, 0.05, 0.1, 0.2]), one_of(rng, [10, 20, 30, 50])
    miss = alarm * one_of(rng, [3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 40])
    missing, alarming = 1000 * rate * miss, 1000 * (1 - rate) * alarm
    losses = {name: alarming * c[:, 0] + missing * (1 - c[:, 1]) for name, c in curves.items()}
    best = {name: int(loss.argmin()) for name, loss in losses.items()}
    winner, loser = sorted("AB", key=lambda name: losses[name].min())
    require(set(best.values()) <= {1, 2} and abs(area["A"] - area["B"]) > 0.012)
    require(losses[loser].min() > 1.05 * losses[winner].min())
    require(all(np.diff(np.sort(loss))[0] > 1 for loss in losses.values()))
    (fpr, tpr), slope = curves["A"].T, alarming / missing

    def lowest(name: str) -> Number:
        (false, true), loss = curves[name][best[name]], losses[name][best[name]]
        return Number(
            f"What is the lowest expected loss that {name} can reach on 1,000 pumps, in pounds?",
            loss,
            within=1,
            marks=2,
            mistakes=[(losses[name][3 - best[name]], "Another point on that curve is cheaper.")],
            working=f"The cheapest point has FPR {false:g} and TPR {true:g} (1 mark). It costs "
            f"{missing:,.0f} × {1 - true:.1f} + {alarming:,.0f} × {false:g} = {loss:,.0f} "
            "(1 mark).",
        )

    def draw(ax: Axes) -> None:
        ax.plot(*curves["A"].T, "o-", color=INK, lw=1.6, ms=6, clip_on=False, label="A")
        ax.plot(*curves["B"].T, "s--", color=INK, lw=1.6, ms=6, mfc=PAPER, clip_on=False, label="B")
        ax.set(xlim=(0, 1), ylim=(0, 1.02), xlabel="FPR", ylabel="TPR")
        ax.xaxis.set_major_locator(MultipleLocator(0.1))
        ax.yaxis.set_major_locator(MultipleLocator(0.1))
        ax.grid(True)
        key(ax)

    return Variant(
        "Two models, A and B, flag water pumps whose bearings are worn. The figure shows their "
        "ROC curves on a large validation set. Each mark is a threshold that can be used, and "
        "lies on grid lines.\n\n"
        rf"A share $\pi = {rate:g}$ of pumps are worn. A false alarm costs $c_\text{{FP}} = "
        rf"{alarm}$ pounds, a miss costs $c_\text{{FN}} = {miss}$, and right answers are free.",
        [
            Number(
                "What is the AUC of model A?",
                area["A"],
                within=0.002,
                marks=2,
                share=True,
                mistakes=[(np.diff(fpr) @ tpr[1:], "Use trapezoids, not boxes.")],
                working="Take a trapezoid under each segment (1 mark). Their areas are "
                f"{' + '.join(f'{a:.3f}' for a in np.diff(fpr) * (tpr[1:] + tpr[:-1]) / 2)} = "
                f"{area['A']:.3f} (1 mark).",
            ),
            derivation(
                r"Show that the expected loss for one pump is $\pi c_\text{FN} (1 - "
                r"\mathrm{TPR}) + (1 - \pi) c_\text{FP} \mathrm{FPR}$. Deduce that the points of "
                "the figure that share any one loss lie on a straight line, and say how such "
                "lines pick out a curve's best threshold.",
                r"A miss needs a worn pump that is not flagged: a chance of $\pi (1 - "
                r"\mathrm{TPR})$.",
                r"A false alarm has a chance of $(1 - \pi) \mathrm{FPR}$. Multiply each chance by "
                "its price, and add.",
                "With the loss fixed, this is a linear equation in FPR and TPR, whose slope does "
                "not depend on the loss.",
                "Lines nearer the top left corner have lower losses, so take the point where the "
                "highest of them touches the curve.",
            ),
            Number(
                "What is the slope of those lines?",
                slope,
                within=0.01,
                mistakes=[
                    (1 / slope, "TPR is on the upright axis."),
                    (alarm / miss, "The base rate matters too."),
                ],
                working=rf"It is $(1 - \pi) c_\text{{FP}} / (\pi c_\text{{FN}}) = {slope:.2f}$.",
            ),
            lowest("A"),
            lowest("B"),
            judgement(
                f"Model B has an AUC of {area['B']:.3f}. A manager would always buy the model "
                "with the higher AUC. Which should be bought here, and is the manager's rule "
                "sound? Which way would the price of a miss have to move for the other model to "
                "win? How would you get a fair estimate of the loss in use?",
                f"Buy {winner}, whose lowest loss is the smaller. The manager's rule picks "
                f"{'it too' if area[winner] > area[loser] else 'the wrong one'}.",
                "The rule is not sound. The AUC sums over all thresholds and ignores the prices "
                "and the base rate, but only one threshold is used, and these curves cross.",
                f"It would have to rise. That flattens the lines, and {loser} is higher on the "
                "right."
                if curves[winner] is early
                else f"It would have to fall. That steepens the lines, and {loser} is higher on "
                "the left.",
                "Fix the model and its threshold, and then measure the loss on a test set that "
                "had no say in choosing them.",
            ),
        ],
        picture=Picture(
            " ".join(
                f"Curve {name} joins {', '.join(f'({x:g}, {y:g})' for x, y in curve)}."
                for name, curve in curves.items()
            )
            + " Each point is an FPR and then a TPR.",
            draw,
            size=(4.2, 3.8),
        ),
    )
