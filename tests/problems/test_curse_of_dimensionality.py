import itertools
import re
from fractions import Fraction

import numpy as np
from scipy.optimize import brentq

from genlib.coursework import plotted


def distances(pairs):
    return np.linalg.norm(pairs[0] - pairs[1], axis=1)


def relative_spread(pairs):
    return distances(pairs).std() / distances(pairs).mean()


def test_all_on_one_ring(sit):
    cube = np.random.default_rng(0).random((2, 10_000, 80))
    first = cube[:, :1000, :40]
    changed = {
        "divide every": first / 10,
        "second copy": np.tile(first, 2),
        "only half": first[..., :20],
        "double the features": cube[:, :1000],
        "as many rows": cube[..., :40],
    }
    ratios = {how: relative_spread(new) / relative_spread(first) for how, new in changed.items()}

    def solve(paper):
        features, width = paper.given("has # independent features, each uniform between 0 and #")
        sd = paper.given("standard deviation of about #")
        assert abs(distances(cube).std() - sd) < 0.01
        grid = (np.arange(200) + 0.5) / 200 * width
        gap = np.mean(np.subtract.outer(grid, grid) ** 2)
        mean = np.sqrt(features * gap)
        goal = sd * width / mean / paper.given("divide the relative spread by #")
        more = brentq(lambda d: sd * width / np.sqrt(d * gap) - goal, 1, 1e5)
        [ratio] = (ratios[how] for how in ratios if how in paper.prompts[3])
        effect = "falls" if ratio < 0.85 else "rises" if ratio > 1.15 else "hardly"
        return mean, sd * width / mean, more / features, effect

    sit(solve)


def test_how_local_is_local(sit):
    def solve(paper):
        rows, features = paper.given("has # rows. Its # features")
        k, local = paper.given("hold # rows"), Fraction(paper.given("side of at most #"))
        side = brentq(lambda side: rows * side**features - k, 0, 1)
        most = max(d for d in range(1, features + 1) if rows * local**d >= k)
        return side, float(k / local**features), most

    sit(solve)


def test_ask_the_neighbours(sit):
    def solve(paper):
        curves, used = plotted(paper.ax).named, paper.given("from ranks # and #")
        m = {}
        for name in "AB":
            rank, distance = curves[f"set {name}"].T
            read = distance[np.isin(rank, used)]
            assert len(read) == 2 and np.allclose(read, read.round())
            m[name] = np.polyfit(np.log(distance), np.log(rank), 1)[0]
        return m["A"], m["B"], f"Set {max(m, key=m.get)}"

    sit(solve)


def test_the_new_columns(sit):
    rng = np.random.default_rng(0)
    simulated = {}

    def simulate(before, after):
        """For each account: the distances' mean and SD, and whether they keep their order."""
        old, noise = np.split(rng.random((2, 300, after)), [before], axis=2)
        accounts = {
            "independent noise": noise,
            "repeat each": np.tile(old, after // before - 1),
            "same value": np.ones_like(noise),
            "huge range": noise * [1000, *[1] * (after - before - 1)],
        }
        for name, new in accounts.items():
            d = distances(np.concatenate([old, new], axis=2))
            yield name, (d.mean(), d.std()), (d.argsort() == distances(old).argsort()).all()

    def solve(paper):
        (_, before, mean, sd), (_, after, *shown) = paper.rows[1:]
        size = int(before), int(after)
        if size not in simulated:
            simulated[size] = list(simulate(*size))
        name, _, kept = min(
            simulated[size], key=lambda a: np.abs(np.log(a[1]) - np.log(shown)).sum()
        )
        squared_gap = mean**2 / before
        expected = sd / np.sqrt(after * squared_gap)
        return shown[1] / shown[0], expected, name, "stays" if kept else "rises"

    sit(solve)


def test_three_ways_to_gather_data(sit):
    def solve(paper):
        parts = range(paper.given("into # equal parts"))
        cells, cover = {}, {}
        for name, _, m, rows in paper.rows[1:]:
            cells[name] = sum(1 for _ in itertools.product(parts, repeat=int(m)))
            cover[name] = rows / cells[name]
        other = re.search(r"plan (\w)", paper.prompts[1])[1]
        needed = cells[other] * paper.given("an average of # in a cell")
        return cover["A"], needed, f"Plan {max(cover, key=cover.get)}"

    sit(solve)
