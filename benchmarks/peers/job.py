"""What every peer does: a slider moves a loading, and two matrices and two graphs follow."""

import ipywidgets
import numpy as np


def is_annotated(matrix):
    """Whether the star explorer writes its numbers. Those of an inverse are wider."""
    return len(matrix) <= (12 if (matrix.diagonal() == 1).all() else 10)


def matrices(loadings):
    """The correlation matrix of a star's items, and its inverse."""
    correlation = np.outer(loadings, loadings)
    np.fill_diagonal(correlation, 1)
    return correlation, np.linalg.inv(correlation)


def circle(size):
    """Places for the items, and the two ends of the edge between each pair."""
    angles = np.linspace(0, 2 * np.pi, size, endpoint=False)
    places = np.column_stack([np.sin(angles), np.cos(angles)])
    return places, places[np.transpose(np.triu_indices(size, 1))]


def strengths(matrix):
    """The size of each pair's correlation or partial correlation, in the order of the edges."""
    scale = np.sqrt(matrix.diagonal())
    return np.abs(matrix / np.outer(scale, scale))[np.triu_indices(len(matrix), 1)]


def sliders(loadings):
    return [ipywidgets.FloatSlider(value, min=-0.99, max=0.99, step=0.01) for value in loadings]
