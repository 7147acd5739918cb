"""Edge matrices and partial closure: the graphs' counterpart of partial inversion.

An edge matrix is an adjacency matrix with ones along its diagonal, here an array of booleans.
Rows and columns are counted from 0.

Reference: Wermuth, *Traceable regressions*, Lemma 5 and Proposition 2.
"""

from collections.abc import Iterable
from functools import cached_property, reduce

import numpy as np

from ..arrays import Bools, Ints


def close(edges: Bools, on: Iterable[int]) -> Bools:
    """zer: every V closed whose inner node is among the rows ``on``."""
    closed = edges.copy()
    for i in on:
        closed |= closed[:, i, None] & closed[i]
    return closed


def _product(*factors: Bools) -> Bools:
    """In[F G …]. Floats are multiplied, as numpy has no fast product of booleans."""
    return reduce(lambda f, g: f.astype(np.float32) @ g.astype(np.float32) > 0, factors)


def part(matrix: Bools, rows: Ints, columns: Ints) -> Bools:
    """The submatrix of these rows and columns."""
    return matrix.take(rows, 0).take(columns, 1)


class Split:
    """The edge matrices induced for the regression of a on b, and for b alone.

    H holds arrows and full lines and W dashed lines; ``in_b`` and ``is_response`` mark rows. With
    r for the response nodes of b and c for its context nodes::

        K = zer_a H
        T = the identity, except that T_ra = K_ra
        Q = zer_r In[T W Tᵀ]

    The slides abbreviate Q as zer_b W, which misses the dependence of 1 on 2 given 3 in
    ``1 -> 2 <- 3``. T supplies it: the residual of a response in b takes up the residuals of the
    nodes in a that explain it.
    """

    def __init__(self, h: Bools, w: Bools, is_response: Bools, in_b: Bools) -> None:
        self.a, self.b = (~in_b).nonzero()[0], in_b.nonzero()[0]
        self.r = (in_b & is_response).nonzero()[0]
        self._is_context = ~is_response[self.b]
        self.k = close(h, self.a.tolist())
        self.q = w
        if self.r.size and (self.a.size or np.count_nonzero(w) > len(w)):  # Or else Q = I.
            t = np.eye(len(h), dtype=bool) | (self.k & np.outer(in_b & is_response, ~in_b))
            self.q = close(_product(t, w, t.T), self.r.tolist())

    @cached_property
    def regression(self) -> Bools:
        """P_a|b = In[K_ab + K_aa Q_ar K_rb]: arrows from b to a."""
        a, b, r, k = self.a, self.b, self.r, self.k
        return part(k, a, b) | _product(part(k, a, a), part(self.q, a, r), part(k, r, b))

    @cached_property
    def covariance(self) -> Bools:
        """S_aa|b = In[K_aa Q_aa K_aaᵀ]: dashed lines in a."""
        k_aa = part(self.k, self.a, self.a)
        return _product(k_aa, part(self.q, self.a, self.a), k_aa.T)

    @cached_property
    def concentration(self) -> Bools:
        """S^bb.a = In[K_rbᵀ Q_rr K_rb + K_cc], with K_cc padded by zeros: full lines in b."""
        k_rb = part(self.k, self.r, self.b)
        k_cc = part(self.k, self.b, self.b) & self._is_context[:, None] & self._is_context
        return _product(k_rb.T, part(self.q, self.r, self.r), k_rb) | k_cc
