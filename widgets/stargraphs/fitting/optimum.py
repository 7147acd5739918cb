"""The admissible loadings of greatest Gaussian likelihood, for many matrices at once.

The likelihood is greatest where the discrepancy between the observed R and the star's P,

    F = log|P| + tr(R P⁻¹) − log|R| − Q,

is least. At that point P has a unit diagonal, so the Q loadings are the only unknowns. Equation
(5) of Wermuth and Marchetti gives P⁻¹, and with tᵢ = λᵢ²/(1 − λᵢ²), uᵢ = λᵢ/(1 − λᵢ²) and
s = 1 + Σ tᵢ,

    F + log|R| = Σ log(1 − λᵢ²) + log s + Σ_{i≠j} (tᵢ tⱼ − uᵢ uⱼ rᵢⱼ) / s.

We call this the *loss*. On the boundary λₖ = 1, item k is the source, so the best loadings there
are row k of R. The answer is the best of these Q rows and of the minima that Newton's method finds.

Here the stack is the *last* axis of every array, which makes numpy's inner loops long.
"""

from functools import cache

import numpy as np

from ..arrays import Floats, Ints

EDGE = 1 - 1e-7
"""The search stays within ±EDGE, where the loss and its derivatives keep their precision."""

FIRST_ROUNDS, ROUNDS = 8, 10
MOST_RESTARTS = 8
PROMISING = 0.6
"""A start is followed if it gains this share of what the minimum found gains over independence."""

NEARLY = 0.02
"""A boundary fit whose F is within this of the best so far is a start too."""

SAME_BASIN = 0.12
"""A start whose loadings are all this close to a minimum, relative to its largest, leads there."""

MOST_STEPS = 200
CLEAR_LEAD = 0.75
"""A minimum whose F is below this share of every boundary fit's F is accepted without restarts."""

SHORT_STEP = 5e-4
"""Convergence is quadratic, so after a step this short, in units of 1 − λ², about 1e-7 is left."""

total = np.add.reduce


def best_loadings(correlation: Floats, log_determinant: Floats) -> tuple[Floats, Floats]:
    """Loadings (Q × m, up to sign) and discrepancies (m) for Q × Q × m correlations, Q > 3."""
    size, _, count = correlation.shape
    off = correlation - np.eye(size)[:, :, None]
    on_boundary = np.log1p(-off * off).sum(axis=1)
    least = on_boundary.min(axis=0)
    row = correlation[:, on_boundary.argmin(axis=0), np.arange(count)]
    loadings, loss = _descend(off, _guess(correlation, row[:, None], FIRST_ROUNDS)[:, 0])

    (doubtful,) = (loss - log_determinant > CLEAR_LEAD * (least - log_determinant)).nonzero()
    if doubtful.size:
        starts, owner = _other_starts(
            *(a.take(doubtful, -1) for a in (correlation, loadings, loss))
        )
        # A narrow minimum can hide just inside a boundary whose own fit is nearly as good.
        item, beside = np.nonzero((on_boundary < np.minimum(loss, least) + NEARLY)[:, doubtful])
        starts = np.hstack([starts, EDGE * correlation[:, item, doubtful[beside]]])
        owner = np.concatenate([owner, beside])
        if owner.size:
            owner = doubtful[owner]
            found, losses = _descend(off.take(owner, -1), starts)
            np.minimum.at(loss, owner, losses)
            best = losses == loss[owner]
            loadings[:, owner[best]] = found[:, best]

    # A tie goes to the boundary, unless the fit inside is as exact and plainly another one.
    near = np.abs(loadings).max(axis=0) > 1 - 1e-6
    wins = least < loss + np.where(near, 1e-11, -1e-11)
    loss = np.where(wins, least, loss)
    return np.where(wins, row, loadings), np.maximum(loss - log_determinant, 0)


def _guess(correlation: Floats, rows: Floats, count: int) -> Floats:
    """Rough loadings from each of k rows of R (Q × k × m).

    They come from a few rounds of λ ← R u / s, where s solves s (s − 1) = uᵀR u. The best
    loadings are left unchanged by a round. Aitken's extrapolation stands in for further rounds.
    """
    u, rounds = 2.5 * rows, []
    for _ in range(count):
        shared = np.einsum("ijm,jkm->ikm", correlation, u)
        rounds.append(last := shared / (0.5 + np.sqrt(0.25 + total(u * shared))))
        u = last / (1 - last * last)
    change, before = last - rounds[-2], rounds[-2] - rounds[-3]
    rate = np.minimum(total(change * before) / (total(before * before) + 1e-300), 0.85)
    ahead = last + change * (rate / (1 - rate))
    return np.asarray(np.where(np.abs(ahead) < 0.99, ahead, last * EDGE))


def _other_starts(correlation: Floats, found: Floats, loss: Floats) -> tuple[Floats, Ints]:
    """Promising starts that head away from the minimum found, and the matrix of each.

    With two sources or weak loadings there are several minima, each near some item's row.
    """
    guesses = _guess(correlation, correlation, ROUNDS)
    sign = np.sign(total(guesses * found[:, None]))
    distance = np.abs(guesses * sign - found[:, None]).max(axis=0)
    item, owner = np.nonzero(distance > SAME_BASIN * np.abs(found).max(axis=0))
    off = correlation.take(owner, -1) - np.eye(len(found))[:, :, None]
    losses = np.full(distance.shape, np.inf)
    losses[item, owner] = _loss(off, guesses[:, item, owner])[0]
    ranked = losses.argsort(axis=0)[:MOST_RESTARTS]
    rank, owner = np.nonzero(losses[ranked, np.arange(len(loss))] < PROMISING * loss)
    return guesses[:, ranked[rank, owner], owner], owner


@cache
def _all_but_one(size: int) -> Floats:
    return np.asarray(1 - np.eye(size))


def _loss(off: Floats, loadings: Floats) -> tuple[Floats, Floats]:
    """The loss, and the terms that its derivatives share with it."""
    w = 1 / (1 - loadings * loadings)
    u = loadings * w
    t = loadings * u
    # Summed afresh, since subtracting a huge tᵢ from the total would lose the rest.
    others = _all_but_one(len(t)) @ t
    pull = np.einsum("ijm,jm->im", off, u)
    s = w + others
    cross = total(t * others - u * pull) / s
    return np.log(s[0]) - total(np.log(w)) + cross[0], np.array([w, u, others, pull, s, cross])


def _derivatives(off: Floats, terms: Floats) -> tuple[Floats, Floats]:
    """Half the gradient and half the Hessian of the loss."""
    w, u, others, pull, s, cross = terms
    square = w * w
    dt, du = 2 * u * w, 2 * square - w
    weight, pull, ds = (others + 0.5 - 0.5 * cross) / s, pull / s, dt / s
    slope = weight * dt - pull * du
    side = 0.5 * dt + 0.25 * ds - slope
    hessian = ds[:, None] * side
    hessian = np.add(hessian, hessian.swapaxes(0, 1), order="C")
    hessian -= off * (du / s)[:, None] * du
    curve = weight * square * (8 * w - 6) - pull * dt * (4 * w - 1)
    hessian.reshape(-1, w.shape[1])[:: len(w) + 1] = curve - du + ds * (0.5 * ds - 2 * slope)
    return slope - u, hessian


def _newton_step(hessian: Floats, gradient: Floats) -> Floats:
    """−H⁻¹g, with negative curvature turned positive so that the step always leads downhill."""
    size, count = gradient.shape
    if count < 4 * size:
        matrices = hessian.transpose(2, 0, 1)
        values, vectors = np.linalg.eigh(matrices)
        along = (gradient.T[:, None, :] @ vectors)[:, 0] / (np.abs(values) + 1e-12)
        step: Floats = -(vectors @ along[:, :, None])[:, :, 0].T
        return step
    # Gaussian elimination across the stack: for small matrices far faster than a call for each.
    step = -gradient
    for k in range(size):
        row = hessian[k, k + 1 :]
        diagonal: Floats = hessian[k, k]
        pivot = np.maximum(np.abs(diagonal), 1e-12)
        factors = row / pivot
        hessian[k + 1 :, k + 1 :] -= factors[:, None] * row
        step[k + 1 :] -= factors * step[k]
        step[k] /= pivot
        row[...] = factors
    for k in range(size - 1, 0, -1):
        step[:k] -= hessian[:k, k] * step[k]
    return step


def _admissible(off: Floats, loadings: Floats) -> Floats:
    """Where a loading has passed 1, the best point of that boundary instead. Works in place."""
    sizes = np.abs(loadings)
    if sizes.max() > EDGE:
        out = np.flatnonzero(sizes.max(axis=0) > EDGE)
        item = sizes[:, out].argmax(axis=0)
        loadings[:, out] = EDGE * off[:, item, out]
        loadings[item, out] = EDGE
    return loadings


def _descend(off: Floats, loadings: Floats) -> tuple[Floats, Floats]:
    """Newton's method, from each start to the minimum that it leads to."""
    loss, terms = _loss(off, loadings)
    found, losses = np.empty_like(loadings), np.empty_like(loss)
    active: Ints = np.arange(len(loss))
    stalled = np.zeros(len(loss), bool)
    for remaining in reversed(range(MOST_STEPS)):
        gradient, hessian = _derivatives(off, terms)
        step = _newton_step(hessian, gradient)
        sizes = np.abs(step)
        short = total(sizes * terms[0]) < SHORT_STEP
        ended = short | stalled | (not remaining)
        if count := np.count_nonzero(ended):
            # A short step needs no check, and the quadratic model gives the loss after it.
            last = step * short
            found[:, active], losses[active] = loadings + last, loss + total(gradient * last)
            if count == active.size:
                break
            going = np.flatnonzero(~ended)
            arrays = off, loadings, loss, step, sizes
            off, loadings, loss, step, sizes = (array.take(going, -1) for array in arrays)
            active = active[going]
        step *= 0.4 / np.maximum(np.maximum.reduce(sizes), 0.4)
        loadings, new, terms = _move(off, loadings, step, loss)
        stalled, loss = loss - new < 1e-14, new
    return found, losses


def _move(off: Floats, start: Floats, step: Floats, loss: Floats) -> tuple[Floats, Floats, Floats]:
    """The loadings, loss and terms after a step, shortened where it would raise the loss."""
    loadings = _admissible(off, start + step)
    new, terms = _loss(off, loadings)
    (worse,) = (new > loss + 1e-13).nonzero()
    if worse.size and np.abs(step[:, worse]).max() > 1e-9:
        shorter = (array.take(worse, -1) for array in (off, start, step / 4, loss))
        loadings[:, worse], new[worse], terms[:, :, worse] = _move(*shorter)
    return loadings, new, terms
