"""Problems on the curse of dimensionality."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from book._practice import (
    Explain,
    Number,
    Pick,
    Picture,
    Variant,
    pick,
    problem,
    require,
    right,
    table,
    wrong,
)
from genlib.notebook import colours, key

SD = 0.24  # of the distance between random points in a unit cube of many dimensions


@problem("All on one ring", kind="compute", section="how-near-is-your-nearest-neighbour")
def all_on_one_ring(rng: Generator) -> Variant:
    features = int(rng.choice([40, 50, 60, 80, 100, 120, 150, 200, 240, 300]))
    width, shrink = int(rng.choice([2, 4, 5, 10])), int(rng.integers(2, 6))
    mean = width * math.sqrt(features / 6)
    spread = SD * width / mean
    change, effect, reason = (
        (
            "You divide every feature by 10",
            1,
            "Every distance is divided by 10, and so are their mean and standard deviation.",
        ),
        (
            "You add a second copy of every column",
            1,
            "Every squared distance doubles, so the mean and standard deviation grow in step.",
        ),
        (
            "You keep only half of the features",
            2,
            "The mean shrinks, while the standard deviation stays about the same.",
        ),
        (
            "You double the features, with more of the same independent kind",
            0,
            "The mean grows, while the standard deviation stays about the same.",
        ),
        (
            "You collect ten times as many rows",
            1,
            "There are more pairs, but their distances have the same distribution.",
        ),
    )[rng.integers(5)]
    return Variant(
        f"Each row of a data set has {features} independent features, each uniform between 0 and "
        f"{width}. Distances are Euclidean.\n\nFor features between 0 and 1, the squared gap "
        "between two rows in one feature averages 1/6. With many such features, the distances "
        f"have a standard deviation of about {SD}.",
        [
            Number(
                "About how far apart are two rows of this data set? Give the square root of the "
                "mean squared distance.",
                mean,
                within=0.1,
                marks=2,
                mistakes=[
                    (mean**2, "That is the squared distance."),
                    (mean / width, f"These features run from 0 to {width}, not from 0 to 1."),
                    (mean / math.sqrt(width), "It is the squared gap that averages 1/6."),
                ],
                working=f"Each gap is {width} times as large, so its square averages "
                f"{width**2}/6. The squares add over the features, so the distance is about "
                rf"$\sqrt{{{features} \times {width**2} / 6}} = {mean:.2f}$.",
            ),
            Number(
                "Take that as the mean distance. What is the relative spread, the standard "
                "deviation divided by the mean?",
                spread,
                within=0.002,
                share=True,
                mistakes=[(spread / width, "The standard deviation is stretched too.")],
                working=f"The standard deviation is {width} × {SD} = {width * SD:g}. Dividing by "
                f"{mean:.2f} gives {spread:.3f}.",
            ),
            Number(
                f"You want to divide the relative spread by {shrink}. By what factor must you "
                "multiply the number of such features?",
                shrink**2,
                within=0.5,
                mistakes=[(shrink, "The mean distance grows like a square root.")],
                working=f"The standard deviation stands still, so the mean must grow {shrink} "
                rf"times. It grows like $\sqrt D$, so we need {shrink**2} times the features.",
            ),
            Pick(
                f"Go back to the first data set. {change}. What does the relative spread do?",
                [
                    right(text, reason)
                    if i == effect
                    else wrong(text, "Follow the mean and the standard deviation separately.")
                    for i, text in enumerate(
                        ("It clearly falls", "It hardly changes", "It clearly rises")
                    )
                ],
            ),
        ],
    )


@problem("How local is local?", kind="compute", section="can-more-data-fill-the-space")
def how_local_is_local(rng: Generator) -> Variant:
    rows = int(rng.choice([1_000, 2_000, 5_000, 10_000, 50_000]))
    k, features = int(rng.choice([5, 10, 20, 25])), int(rng.integers(6, 13))
    parts = int(rng.choice([2, 4] if features <= 8 else [2]))
    share, local = k / rows, 1 / parts
    side, needed = share ** (1 / features), k * parts**features
    most = math.log(rows / k, parts)
    require(side > local + 0.05 and 0.05 < most % 1 < 0.95)
    return Variant(
        f"A training set has {rows:,} rows. Its {features} features are independent, and each is "
        "uniform between 0 and 1. To predict at the centre of this cube, a method averages the "
        "targets in a box around it. The box has equal sides, and is just large enough to hold "
        f"{k} rows on average.",
        [
            Number(
                "How long is a side of the box?",
                side,
                within=0.01,
                marks=2,
                mistakes=[
                    (share, "That is the volume of the box, which is a product of its sides."),
                    (math.sqrt(share), "A square root would be right for two features."),
                    (rows ** (-1 / features), f"That box holds one row on average, not {k}."),
                ],
                working=f"The box must hold {k} / {rows:,} = {share:g} of the volume. Its volume "
                f"is its side to the power {features}, so the side is "
                f"${share:g}^{{1/{features}}} = {side:.3f}$.",
            ),
            Number(
                f"You want a side of at most {local}. With the same features, how many rows "
                "would you need in all?",
                needed,
                mistakes=[
                    (parts**features, f"That puts one row in the box on average, not {k}."),
                    (k * parts * features, "Each feature multiplies the rows needed."),
                ],
                working=f"Such a box holds one part in ${parts}^{{{features}}}$ = "
                f"{parts**features:,} of the cube. For it to hold {k} rows, the cube needs "
                f"{k} times that, which is {needed:,}.",
            ),
            Number(
                f"Instead you keep the {rows:,} rows, and drop features. What is the most that "
                f"you can keep, for a side of at most {local}?",
                math.floor(most),
                marks=2,
                mistakes=[(math.ceil(most), "With that many, the side is a little too long.")],
                working=rf"We need ${parts}^D \le {rows // k}$, the rows divided by {k}. So "
                rf"$D \le \ln {rows // k} / \ln {parts} = {most:.2f}$. Round down to "
                f"{math.floor(most)}.",
            ),
        ],
    )


@problem(
    "Ask the neighbours", kind="read a figure", section="how-many-dimensions-does-the-data-use"
)
def ask_the_neighbours(rng: Generator) -> Variant:
    j, k = ((5, 20), (5, 30), (5, 40), (10, 40), (10, 30))[rng.integers(5)]
    near = [int(d) for d in rng.integers(2, 10, size=2)]
    far = [d + int(rng.integers(1, 5)) for d in near]
    columns = [int(n) for n in rng.choice([30, 64, 100, 256, 400, 784], size=2, replace=False)]
    m = [math.log(k / j) / math.log(b / a) for a, b in zip(near, far, strict=True)]
    require(max(far) <= 11 and min(m) >= 1.5 and max(m) <= 12 and abs(m[0] - m[1]) >= 1)
    require((near[0] - near[1]) * (far[0] - far[1]) > 0)  # the curves keep apart
    for a, b, exact in zip(near, far, m, strict=True):  # rounding the ratio must do no harm
        require(abs(math.log(k / j) / math.log(round(b / a, 2)) - exact) < 0.05)

    def draw(ax: Any) -> None:
        ranks = np.arange(5, k + 1, 5)
        styles = ("A", colours.GROUP_A, "o-"), ("B", colours.GROUP_B, "s--")
        for i, (name, colour, style) in enumerate(styles):
            distances = near[i] * (ranks / j) ** (1 / m[i])
            ax.plot(ranks, distances, style, color=colour, ms=5, label=f"set {name}")
        ax.set(xlim=(0, k + 3), ylim=(0, 12), xticks=ranks, yticks=range(13))
        ax.set(xlabel="rank of the neighbour", ylabel="distance")
        ax.grid(True)
        key(ax)

    def estimate(i: int) -> Number:
        return Number(
            f"Estimate the intrinsic dimension of set {'AB'[i]}, from ranks {j} and {k}.",
            m[i],
            within=0.1,
            marks=2 - i,
            mistakes=[
                (1 / m[i], "The ratio of logarithms is upside down."),
                (k / j / (far[i] / near[i]), "The dimension is a power, so take logarithms."),
            ],
            working=f"The distance goes from {near[i]} to {far[i]}, while the count goes from {j} "
            f"to {k}. A count grows like the radius to the power $m$, so "
            rf"$m \approx \ln({k}/{j}) / \ln({far[i]}/{near[i]}) = {m[i]:.2f}$.",
        )

    factors = (
        f"Halving takes $2^m$ times the rows: about {2 ** m[0]:,.0f} for A, and "
        f"{2 ** m[1]:,.0f} for B."
    )
    return Variant(
        f"Set A has {columns[0]} columns, and set B has {columns[1]}. They have equally many rows. "
        "The figure shows the distance from a typical row to its neighbours, where rank 1 is the "
        f"nearest. At ranks {j} and {k}, the distances are whole numbers.",
        [
            estimate(0),
            estimate(1),
            Pick(
                "You want to halve the distance to the nearest neighbour, by collecting more "
                "rows. Which set needs more of them?",
                [
                    *(
                        right(f"Set {name} needs more of them", factors)
                        if each == max(m)
                        else wrong(
                            f"Set {name} needs more of them",
                            "The factor depends on the intrinsic dimension, not on the columns "
                            "or the present distance.",
                        )
                        for name, each in zip("AB", m, strict=True)
                    ),
                    wrong(
                        "Each needs twice its rows",
                        "Doubling halves the distance only along a curve.",
                    ),
                ],
            ),
        ],
        picture=Picture(
            f"Two rising curves of distance against rank. Set A is at {near[0]} at rank {j}, and "
            f"{far[0]} at rank {k}. Set B is at {near[1]} at rank {j}, and {far[1]} at rank {k}.",
            draw,
        ),
    )


@problem("What was in the new columns?", kind="diagnose", section="does-it-hurt-in-practice")
def the_new_columns(rng: Generator) -> Variant:
    before, times = int(rng.choice([20, 24, 30, 40, 50, 60])), int(rng.choice([5, 6, 8, 10, 16]))
    after = before * times
    mean = round(math.sqrt(before / 6), 2)
    grown, width = mean * math.sqrt(times), int(rng.choice([500, 800, 1000, 2000]))
    cause = int(rng.integers(4))
    new_mean, new_sd = (
        (round(grown, 2), SD),
        (round(grown, 2), round(SD * math.sqrt(times), 2)),
        (mean, SD),
        (round(width / 3), round(width / math.sqrt(18))),  # the gap in the wide column alone
    )[cause]
    spread, expected = new_sd / new_mean, SD / grown
    return Variant(
        f"A 1-NN classifier beats guessing with {before} independent features, each uniform "
        "between 0 and 1. After an update, the same rows gain columns, which hold no new "
        "information about the label. The table describes the Euclidean distances between rows."
        + table(
            ["", "Columns", "Mean", "SD"],
            ["Before", before, f"{mean:.2f}", SD],
            ["After", after, new_mean if cause == 3 else f"{new_mean:.2f}", f"{new_sd:g}"],
        ),
        [
            Number(
                "After the update, what is the relative spread of the distances: their standard "
                "deviation (SD) as a share of their mean?",
                spread,
                within=0.002,
                share=True,
                mistakes=[(new_mean / new_sd, "Divide the standard deviation by the mean.")],
                working="The relative spread is the standard deviation over the mean: "
                f"{new_sd:g} / {new_mean:g} = {spread:.3f}.",
            ),
            Number(
                "Use the “Before” figures to predict the relative spread, had all "
                f"{after} columns been independent and uniform between 0 and 1.",
                expected,
                within=0.002,
                share=True,
                marks=2,
                mistakes=[
                    (SD / mean / times, "The mean grows like the square root of the columns."),
                    (SD / mean, "With independent columns, the standard deviation does not grow."),
                ],
                working=rf"With {times} times the columns, the mean would be ${mean:.2f} \times "
                rf"\sqrt{{{times}}} = {grown:.2f}$. The standard deviation would stay at {SD}, "
                f"so the ratio would be {expected:.3f}.",
            ),
            pick(
                "Which account of the new columns fits the table?",
                cause,
                (
                    "They are independent noise, between 0 and 1",
                    "Such noise raises the mean, and leaves the standard deviation alone.",
                ),
                (
                    "They repeat each old column equally often",
                    "Copies multiply the mean and the standard deviation by the same factor.",
                ),
                (
                    "Each has the same value in every row",
                    "A constant column adds nothing to any distance.",
                ),
                (
                    "They are noise, and one has a huge range",
                    "One such column makes the distances huge, and their relative spread large.",
                ),
            ),
            pick(
                "What should you expect of the error of 1-NN after the update?",
                int(cause in (1, 2)),
                (
                    "It rises, as the neighbours change",
                    "That happens when noise enters the distances, but not with equal copies or "
                    "constants.",
                ),
                (
                    "It stays put, as the neighbours do",
                    "That happens when every distance is kept, or scaled alike. Noise reorders "
                    "them.",
                ),
                (
                    "It falls, as there are more features",
                    "The new columns say nothing new about the label.",
                ),
            ),
        ],
    )


@problem(
    "Three ways to gather data", kind="choose and justify", section="where-does-real-data-live"
)
def three_ways_to_gather_data(rng: Generator) -> Variant:
    task = ("faults in pumps", "disease in leaves", "cracks in welds")[rng.integers(3)]
    bins = int(rng.integers(3, 5))
    columns = [int(n) for n in rng.choice([12, 20, 64, 256, 1024, 4096], size=3, replace=False)]
    m = [int(n) for n in rng.choice(range(3, 9), size=3, replace=False)]
    sizes = sorted(rng.choice([500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000], 3, replace=False))
    rows = [int(sizes[sorted(m).index(each)]) for each in m]  # more dimensions, more rows
    cover = [n / bins**each for n, each in zip(rows, m, strict=True)]
    best = int(np.argmax(cover))
    require(cover[0] >= 0.5 and cover[best] >= 1.3 * sorted(cover)[1])
    other = int(rng.integers(1, 3))
    wanted = int(rng.choice([5, 10, 20]))
    needed = wanted * bins ** m[other]
    averages = "{:.2f} for A, {:.2f} for B and {:.2f} for C".format(*cover)
    return Variant(
        f"You will detect {task} with kNN, and can afford one of three plans. Each gives data "
        "that is spread evenly over a manifold, and is equally informative about the label."
        + table(
            ["Plan", "Columns", "Intrinsic dimension", "Rows"],
            *([name, f"{columns[i]:,}", m[i], f"{rows[i]:,}"] for i, name in enumerate("ABC")),
        )
        + f"To judge a plan, cut each direction in which its data can vary into {bins} equal "
        "parts. You want many rows in each of the resulting cells.",
        [
            Number(
                "On average, how many rows does plan A put in a cell?",
                cover[0],
                within=0.05,
                marks=2,
                mistakes=[
                    (0, "The data fills only the manifold, so do not count cells by the columns."),
                    (rows[0] / (bins * m[0]), "Each direction multiplies the number of cells."),
                ],
                working=f"The data varies in {m[0]} directions, so there are ${bins}^{m[0]}$ = "
                f"{bins ** m[0]:,} cells. Sharing out {rows[0]:,} rows gives {cover[0]:.2f} each.",
            ),
            Number(
                f"How many rows in all would give plan {'ABC'[other]} an average of {wanted} in "
                "a cell?",
                needed,
                mistakes=[
                    (bins ** m[other], "That is one row for each cell."),
                    (wanted * bins * m[other], "Each direction multiplies the number of cells."),
                ],
                working=f"It has ${bins}^{m[other]}$ = {bins ** m[other]:,} cells, and "
                f"{wanted} rows for each makes {needed:,}.",
            ),
            Pick(
                "With the rows in the table, which plan do you choose?",
                [
                    right(f"Plan {name}", f"The rows per cell average {averages}.")
                    if i == best
                    else wrong(f"Plan {name}", "Work out the rows per cell for all three plans.")
                    for i, name in enumerate("ABC")
                ],
            ),
            Explain(
                "A colleague says: “With this many columns, no plan can fill the space, so kNN "
                "must fail.” State the manifold hypothesis, and use it to reply.",
                [
                    "The hypothesis is that real data with many features lies close to a "
                    "manifold of far lower dimension, because the features are dependent.",
                    "The rows need only cover the manifold, since new cases lie on it too. The "
                    "number needed grows exponentially with its dimension, not with the columns.",
                ],
            ),
        ],
    )
