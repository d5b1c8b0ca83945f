"""Ridge regression where the plain SVD is not enough: dependent columns, or wild units."""

import warnings

import numpy as np

from genlib._checks import limits
from genlib._numerics.scaling import EPS, centre, column_norms
from genlib._types import Floats


def is_delicate(Phi: Floats, s: Floats, lams: Floats) -> bool:
    """Whether rounding in the singular values s could reach the weights' seventh digit."""
    if not Phi.size:
        return False
    size = np.abs(Phi).max() * len(Phi) ** 0.5
    if not 1e-100 < size < 1e100:
        return True
    lam = lams.min()
    rounding = EPS * size * max(1, len(Phi) / 1000)  # a plain mean of many rows adds its own
    with np.errstate(divide="ignore", invalid="ignore"):
        error, gain = rounding / (s[-1] ** 2 + lam), np.max(s / (s**2 + lam))
    return not (error < 1e-7 * gain and s[0] > 1e-7 * size)


def careful_ridge(Phi: Floats, y: Floats, lams: Floats, intercept: bool) -> tuple[Floats, Floats]:
    """What `fit_ridge` returns. Of many weights that fit equally well, it takes the shortest."""
    means, A = centre(Phi) if intercept else (0, Phi)
    y_mean, b = centre(y) if intercept else (0, y)
    weights, leverages = np.zeros((len(lams), Phi.shape[1])), np.zeros((len(lams), len(y)))
    if (live := A.any(axis=0)).any():  # a column of zeros gets no weight
        rank = min(len(A) - intercept, int(live.sum()))  # centring uses up one row
        sizes = column_norms(Phi)[live]
        weights[:, live], leverages = _solve_scaled(A[:, live], b, lams, sizes, rank)
    w0 = y_mean - (weights * means).sum(axis=1)
    return np.column_stack([w0, weights]), leverages + intercept / len(y)


def careful_loo(Phi: Floats, y: Floats, lams: Floats, intercept: bool) -> Floats:
    """Leave-one-out residuals. Where the fit passes through a row the shortcut is 0 / 0: refit."""
    if len(y) < 2:
        raise ValueError("Leaving one out needs at least 2 rows, but there is only 1.")
    weights, leverages = careful_ridge(Phi, y, lams, intercept)
    unsafe = leverages > 1 - 1e-6
    residuals = (y - weights[:, :1] - weights[:, 1:] @ Phi.T) / np.where(unsafe, 1, 1 - leverages)
    rows = np.flatnonzero(unsafe.any(axis=0))
    refits = f" for refits, since the fit passes through {len(rows):,} rows"
    limits.at_most("multiplications", len(rows), Phi.size, min(Phi.shape), of=refits)
    for row in rows:
        rest, which = np.arange(len(y)) != row, unsafe[:, row]
        refit, _ = careful_ridge(Phi[rest], y[rest], lams[which], intercept)
        residuals[which, row] = y[row] - refit[:, 0] - refit[:, 1:] @ Phi[row]
    return residuals


def _solve_scaled(
    A: Floats, b: Floats, lams: Floats, sizes: Floats, most: int
) -> tuple[Floats, Floats]:
    """Weights and leverages, judging the rank with every column scaled to length 1.

    A column is then not mistaken for rounding error merely because its units are small.
    """
    U, s, Vt = np.linalg.svd(A / sizes, full_matrices=False)
    noise = EPS * max(s[0], 1) * max(10, np.sqrt(len(A)) / 2)
    rank = min(most, int(np.sum(s > noise)))
    basis = _row_space(Vt, rank, sizes)  # the shortest w lies in it, so write w = basis z
    U, s, Vt = U[:, :rank], s[:rank], Vt[:rank]
    weights, leverages = np.empty((len(lams), len(sizes))), np.empty((len(lams), len(A)))
    for i, lam in enumerate(lams):
        if lam == 0 and rank == len(sizes):
            weights[i], hat = (U.T @ b / s) @ Vt / sizes, U
        else:  # the penalty is least squares on extra rows, √λ I, whose targets are 0
            rows = s[:, None] * (Vt * sizes) @ basis
            Q, R = np.linalg.qr(np.vstack([rows, np.sqrt(lam) * np.eye(rank)]))
            hat = U @ Q[:rank]
            weights[i] = basis @ np.linalg.solve(R, hat.T @ b)
        leverages[i] = np.einsum("ij,ij->i", hat, hat)
        # Exactly dependent columns leave a wide gap in s. Without one, something real was lost.
        lost = rank < most and (rank == 0 or s[-1] < 1e-7) and lam**0.5 < 1e3 * noise * sizes.max()
        if lost or np.abs(A @ weights[i] - hat @ (hat.T @ b)).max() > 1e-2 * np.abs(b).max():
            warnings.warn(
                "The features are too nearly dependent for floating point, so this is not the "
                "exact least-squares fit. Use fewer features or a larger lam, or standardise "
                "first, as in features=[Standardise(), Polynomial(degree)].",
                stacklevel=2,
            )
    return weights, leverages


def _row_space(Vt: Floats, rank: int, sizes: Floats) -> Floats:
    """Orthonormal columns that span the rows of Vt[:rank] * sizes."""
    if rank == len(sizes):
        return np.eye(rank)
    if len(Vt) < len(sizes):  # more columns than rows
        order = np.argsort(-sizes)  # QR is accurate only with the largest rows first
        return np.linalg.qr((Vt[:rank] * sizes).T[order]).Q[order.argsort()]
    # Otherwise find what is at right angles to the dependencies. A column in none of them shows
    # only rounding error there, which tiny units would magnify, so that is cleared.
    null = Vt[rank:] * (np.abs(Vt[rank:]).max(axis=0) > 1e-13) / sizes
    order = np.argsort(-np.abs(null).max(axis=0))
    return np.linalg.qr(null.T[order], mode="complete").Q[order.argsort(), len(null) :]
