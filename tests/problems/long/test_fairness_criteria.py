import numpy as np
from pytest import approx
from scipy.optimize import brentq, linprog

from genlib import binary_counts


def test_two_demands(sit):
    def solve(paper):
        a, b = paper.given(r"\pi_a = #"), paper.given(r"\pi_b = #")
        tpr, fpr = paper.given(r"\mathrm{TPR} = #$ and $\mathrm{FPR} = #")

        def shares(rate, u=0):
            """A row for the positives and one for the negatives. The flagged come first."""
            model = np.c_[[rate, 1 - rate]] * [[tpr, 1 - tpr], [fpr, 1 - fpr]]
            return model @ [[1, 0], [u, 1 - u]]

        def gap(u):
            return np.sum(shares(a)[:, 0] - shares(b, u)[:, 0])

        paper.cites(r"$(\pi_a - \pi_b)(\mathrm{TPR} - \mathrm{FPR})$")
        assert gap(0) == approx((a - b) * (tpr - fpr))
        u = brentq(gap, 0, 1)
        negatives = shares(b, u)[1]
        least, most, allowed = paper.given("least #, an FPR of at most #, and a gap of at most #")
        weights = np.subtract([a, 1 - a], [b, 1 - b])
        search = linprog([0, 0], [weights], [allowed], bounds=[(least, 1), (0, most)])
        precision, verdict = (
            shares(b)[0, 0] / sum(shares(b)[:, 0]),
            "Yes" if search.success else "No",
        )
        return precision, gap(0), u, negatives[0] / negatives.sum(), verdict

    sit(solve)


def test_the_undiagnosed(sit):
    def audit(*counts):
        assert counts == approx(np.rint(counts))
        y, flagged = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], np.rint(counts).astype(int), axis=1)
        return binary_counts(y, flagged)

    def solve(paper):
        (_, *first), (_, tp, fn, fp, tn) = paper.rows[1:]
        r = paper.given("$r = #$")
        recording = np.kron([[r, 0], [1 - r, 1]], np.eye(2))  # from actual counts to recorded ones
        counts = np.linalg.solve(recording, [tp, fn, fp, tn])
        a, recorded, b = audit(*first), audit(tp, fn, fp, tn), audit(*counts)
        assert b.recall == approx(recorded.recall)
        paper.cites(
            r"$(\mathrm{FP} - k\,\mathrm{TP}) / (\mathrm{FP} + \mathrm{TN} - k (\mathrm{TP} + "
            r"\mathrm{FN}))$, where $k = (1 - r) / r$"
        )
        k, fpr = (1 - r) / r, b.false_positive_rate
        assert fpr == approx((fp - k * tp) / (fp + tn - k * (tp + fn)))
        worst = max(abs(a.recall - b.recall), abs(a.false_positive_rate - fpr))
        verdict = "It actually " + ("meets" if worst <= paper.given("are within #") else "fails")
        return (
            recorded.false_positive_rate,
            sum(counts[:2]) / sum(counts),
            fpr,
            b.precision,
            verdict,
        )

    sit(solve)
