"""Covariance and concentration matrices, and the operator that leads from one to the other.

A covariance matrix describes each pair of variables on its own. Its inverse, the concentration
matrix, describes each pair given all the others. Partial inversion goes from one to the other a
variable at a time, and every stop on the way is a regression.

Rows and columns are counted from 0, as in numpy. Those of a DataFrame can also be named.

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*.
"""

from collections.abc import Iterable, Sequence
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, as_floats, one_or_many
from ..errors import InputError
from ..graphs.edge_matrices import close

type Rows = int | str | Iterable[int | str]
"""One row or several, by number or, in a DataFrame, by name."""

TOLERANCE = 1e-10
"""On the scale of correlations, a computed number smaller than this is a zero."""


def as_square(matrix: ArrayLike) -> Floats:
    """A new square array of finite numbers."""
    if hasattr(matrix, "correlation") and not labels_of(matrix):
        raise InputError(
            f"Give the matrix itself: the .correlation of this {type(matrix).__name__}."
        )
    square = as_floats(matrix, "The matrix")
    if square.ndim != 2 or square.shape[0] != square.shape[1]:
        raise InputError(f"The matrix must be square, but its shape is {square.shape}.")
    return square


def as_symmetric(matrix: ArrayLike) -> Floats:
    """A new symmetric array with a positive diagonal. Rounding error is forgiven."""
    square = as_square(matrix)
    if not square.size:
        raise InputError("The matrix is empty.")
    if square.diagonal().min() <= 0:
        row = int(np.argmin(np.diag(square)))
        raise InputError(f"The diagonal must be positive, but row {row} has {square[row, row]:g}.")
    if cell := first_asymmetry(standardise(square)):
        i, j = cell
        raise InputError(
            f"The matrix must be symmetric, but [{i}, {j}] is {square[i, j]:g} "
            f"and [{j}, {i}] is {square[j, i]:g}."
        )
    return (square + square.T) / 2


def first_asymmetry(scaled: Floats) -> tuple[int, int] | None:
    """The first cell of a standardised matrix that differs from its mirror beyond rounding."""
    differs = np.abs(scaled - scaled.T) > TOLERANCE
    return divmod(int(differs.argmax()), len(scaled)) if differs.any() else None


def as_covariance(matrix: ArrayLike) -> Floats:
    """A new symmetric, positive definite array."""
    covariance = as_symmetric(matrix)
    if not is_positive_definite(covariance):
        raise InputError(
            "This is not a possible correlation or covariance matrix: it is not positive "
            "definite, so some weighted sum of the variables would have no positive variance."
        )
    return covariance


def labels_of(matrix: object) -> list[object]:
    """The names of a DataFrame's columns. An array has none."""
    return list(getattr(matrix, "columns", ()))


def as_indices(indices: Rows, size: int, labels: Sequence[object] = ()) -> list[int]:
    """Distinct row numbers of a matrix with ``size`` rows. Text stands for a row's label."""
    rows = [
        labels.index(i) if isinstance(i, str) and i in labels else i for i in one_or_many(indices)
    ]
    for row in rows:
        if isinstance(row, bool) or not isinstance(row, int | Integral) or not 0 <= int(row) < size:
            named = f", and named {', '.join(map(str, labels[:20]))}" if labels else ""
            raise InputError(f"There is no row {row!r}: rows are numbered 0 to {size - 1}{named}.")
    if len(set(rows)) < len(rows):
        raise InputError(f"A row is listed twice in {rows}.")
    return [int(row) for row in rows]


def is_positive_definite(symmetric: Floats) -> bool:
    """Whether every weighted sum of variables with these covariances has a positive variance."""
    try:
        np.linalg.cholesky(symmetric)
    except np.linalg.LinAlgError:
        return False
    return True


def standardise(covariance: Floats) -> Floats:
    """Correlations from covariances: ρij = σij / √(σii σjj). Takes a stack of matrices too.

    >>> standardise(np.array([[4.0, 3.0], [3.0, 9.0]])).tolist()
    [[1.0, 0.5], [0.5, 1.0]]
    """
    spread = np.sqrt(covariance.diagonal(0, -2, -1))
    correlation: Floats = covariance / (spread[..., :, None] * spread[..., None, :])
    np.einsum("...ii->...i", correlation)[...] = 1.0
    return correlation


def partials_from_concentration(concentration: Floats) -> Floats:
    """Partial correlations given all the rest: −ρ^ij / √(ρ^ii ρ^jj), equation (6).

    The diagonal is 1. Takes a stack of matrices too.
    """
    partials = 0.0 - standardise(concentration)
    np.einsum("...ii->...i", partials)[...] = 1.0
    return partials


def partials_of(covariance: Floats) -> Floats:
    """Partial correlations given all the rest, of a matrix that is known to be sound."""
    return partials_from_concentration(np.asarray(np.linalg.inv(covariance), float))


def partial_inversion(matrix: ArrayLike, on: Rows) -> Floats:
    """The matrix partially inverted on the rows ``on``, by equation (12).

    For one row with pivot s, column v and row w, and m for the rest::

        | m   v |        | m − v wᵀ/s   v/s |
        | wᵀ  s |   ->   |   −wᵀ/s      1/s |

    On a covariance matrix, v/s holds the coefficients of the regressions on that variable and
    m − v wᵀ/s the covariances of their residuals. The order of the rows does not matter, a second
    application undoes the first, and inverting on every row gives the inverse.

    >>> partial_inversion([[1, 0.5], [0.5, 1]], on=1).tolist()
    [[0.75, 0.5], [-0.5, 1.0]]
    """
    square = as_square(matrix)
    return invert_on(square, as_indices(on, len(square), labels_of(matrix)))


def invert_on(square: Floats, a: list[int] | slice) -> Floats:
    """``partial_inversion`` without the checks of its arguments."""
    rows = square[a]
    try:
        inverse = np.linalg.inv(rows[:, a])
        # The spectral radius of |A⁻¹||A| measures nearness to singularity whatever the units.
        spread = np.abs(inverse) @ np.abs(rows[:, a])
        singular = spread.max(initial=0) > 1e14 and np.abs(np.linalg.eigvals(spread)).max() > 1e14
    except np.linalg.LinAlgError:
        singular = True
    if singular:
        numbers = np.arange(len(square))[a].tolist()
        raise InputError(
            f"Cannot invert on rows {numbers}: the submatrix that they form is singular."
        )
    coefficients = square[:, a] @ inverse
    result: Floats = square - coefficients @ rows
    result[:, a] = coefficients
    own = -inverse @ rows
    own[:, a] = inverse
    result[a] = own
    return result


def partial_closure(matrix: ArrayLike, on: Rows) -> Bools:
    """zer_a F: the edge matrix with every V closed whose inner node is among the rows ``on``.

    For one node i, and b for the rest, F_bb becomes In[F_bb + F_bi F_ib]. The order of the nodes
    does not matter, and no step can be undone. The matrix need not be symmetric. Any square
    matrix is first read as an edge matrix: ones where it is not zero, and on the diagonal.

    >>> chain = [[1, 1, 0], [0, 1, 1], [0, 0, 1]]  # 0 <- 1 <- 2
    >>> partial_closure(chain, on=1).astype(int).tolist()
    [[1, 1, 1], [0, 1, 1], [0, 0, 1]]
    """
    edges = as_square(matrix) != 0
    np.fill_diagonal(edges, True)
    return close(edges, as_indices(on, len(edges), labels_of(matrix)))


def conditional_covariance(covariance: ArrayLike, given: Rows) -> Floats:
    """Covariances of the other variables, in their order, once ``given`` are held fixed.

    >>> conditional_covariance([[1, 0.5], [0.5, 1]], given=[1]).tolist()
    [[0.75]]
    """
    matrix = as_covariance(covariance)
    fixed = as_indices(given, len(matrix), labels_of(covariance))
    rest = np.delete(np.arange(len(matrix)), fixed)
    return invert_on(matrix, fixed)[np.ix_(rest, rest)]


def partial_correlations(covariance: ArrayLike, given: Rows | None = None) -> Floats:
    """Partial correlations: of each pair given all the rest, or of the others given ``given``.

    >>> table_1 = [[1, 0.72, 0.63], [0.72, 1, 0.56], [0.63, 0.56, 1]]
    >>> partial_correlations(table_1).round(2)[0].tolist()
    [1.0, 0.57, 0.39]
    >>> partial_correlations(table_1, given=[2]).round(2).tolist()
    [[1.0, 0.57], [0.57, 1.0]]
    """
    if given is None:
        return partials_of(as_covariance(covariance))
    return standardise(conditional_covariance(covariance, given))


def is_complete_m_matrix(concentration: ArrayLike) -> bool:
    """Whether a symmetric matrix is positive definite with every off-diagonal element negative.

    If a concentration matrix has this form, every partial correlation is positive whatever the
    conditioning set. By Lemma 1, a star with positive loadings always gives one.

    >>> is_complete_m_matrix([[2, -1], [-1, 2]]), is_complete_m_matrix([[2, 0], [0, 2]])
    (True, False)
    """
    scaled = standardise(as_symmetric(concentration))
    off_diagonal = scaled[np.triu_indices(len(scaled), 1)]
    return bool((off_diagonal < -TOLERANCE).all()) and is_positive_definite(scaled)
