"""Every widget with random contents of a chosen size, for shaking and for timing."""

import numpy as np

import stargraphs as sg


def loadings(size, seed):
    rng = np.random.default_rng(seed)
    return (rng.uniform(0.35, 0.9, size) * rng.choice([1, 1, 1, -1], size)).round(2).tolist()


def survey(size, seed):
    """Ratings from 1 to 5 by 40 persons for each item."""
    scores = sg.Star(np.abs(loadings(size, seed))).sample(40 * size, seed=seed)
    return np.digitize(scores, [-1.2, -0.4, 0.4, 1.2]) + 1


def binary_star(size, seed):
    rng = np.random.default_rng(seed)
    return sg.BinaryStar(0.4, rng.uniform(0.05, 0.4, size), rng.uniform(0.6, 0.95, size))


SPECIMENS = {
    # name: the sizes (usual, largest for teaching, the limit) and a maker
    "StarExplorer": ((4, 12, 32), lambda size, seed: sg.StarExplorer(loadings(size, seed))),
    "StarExplorer, further panels": (
        (4, 12, 32),
        lambda size, seed: sg.StarExplorer(
            loadings(size, seed),
            panels=["generating-graph", "correlation-matrix", "tetrad", "scatter", "loadings"],
        ),
    ),
    "GraphEditor": (
        (5, 12, 30),
        lambda size, seed: sg.GraphEditor(sg.random_graph(size, seed=seed)),
    ),
    "InversionStepper": (
        (4, 12, 33),
        lambda size, seed: sg.InversionStepper(sg.random_graph(size, seed=seed)),
    ),
    "EquivalenceGallery": (
        (4, 12, 33),
        lambda size, seed: sg.EquivalenceGallery(sg.random_graph(size, seed=seed)),
    ),
    "Drill": (
        (1, 4),
        lambda level, seed: sg.Drill(
            ("vs", "separation", "induced")[seed % 3], level=level, seed=seed, folder=None
        ),
    ),
    "HeywoodMap": ((3,), lambda size, seed: sg.HeywoodMap()),
    "SamplingLab": ((3, 5, 8), lambda size, seed: sg.SamplingLab(np.abs(loadings(size, seed)))),
    "TwoByTwo": ((2,), lambda size, seed: sg.TwoByTwo()),
    "BinaryStarExplorer": (
        (4, 8),
        lambda size, seed: sg.BinaryStarExplorer(binary_star(size, seed)),
    ),
    "ScaleInspector": ((5, 12, 50), lambda size, seed: sg.ScaleInspector(survey(size, seed))),
}
