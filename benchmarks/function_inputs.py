"""Seeded random inputs for ``functions.py``, at the usual size or a multiple of it."""

from functools import cached_property
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

import stargraphs as sg

ITEMS, RESPONDENTS, NODES, ARROWS, STACKED = 6, 300, 12, 18, 1000


class Inputs:
    """Plain data only. A case builds its own objects, so that no cached result is timed."""

    def __init__(self, scale: int, seed: int, folder: Path) -> None:
        rng = np.random.default_rng([seed, scale])
        self.seed, self.folder = seed, folder
        self.q, self.n, self.stacked = ITEMS * scale, RESPONDENTS * scale, STACKED * scale
        self.loadings = rng.uniform(0.4, 0.85, self.q)
        self.p = sg.Star(self.loadings).correlation
        self.rows = sg.Star(self.loadings).sample(self.n, rng)
        self.frame = pd.DataFrame(self.rows).add_prefix("x")
        self.r = np.corrcoef(self.rows.T)
        self.unrelated = np.corrcoef(rng.standard_normal((self.q, self.n)))
        self.half = list(range(self.q // 2, self.q))
        self.low, self.high = rng.uniform(0.1, 0.4, self.q), rng.uniform(0.55, 0.9, self.q)
        self.answers = sg.BinaryStar(0.4, self.low, self.high).sample(self.n, rng)
        self.cells = rng.integers(1, 50, 2 ** (ITEMS + int(np.log2(scale)))).astype(float)
        self.triples = rng.uniform(-1, 1, (3, self.stacked))
        self.stack = sg.sample_correlations(self.p[:ITEMS, :ITEMS], 100, self.stacked, rng)

        self.size, self.edges = NODES * scale, ARROWS * scale
        graph = sg.random_graph(self.size, self.edges, connected=True, seed=rng)
        self.text, self.nodes = str(graph), graph.nodes
        self.arrow = next(edge for edge in graph.edges if edge.kind == "->")
        self.dag = str(sg.random_graph(self.size, self.edges, kinds="->", connected=True, seed=rng))
        self.network = sg.RegressionGraph(self.dag).to_networkx()
        self.closable = nx.to_numpy_array(self.network)
        skeleton = nx.Graph([*self.network.edges, *(edge.ends for edge in graph.edges)])
        self.a, self.b = rng.choice(sorted(map(sorted, nx.non_edges(skeleton)))).tolist()
        others = [node for node in self.nodes if node not in (self.a, self.b)]
        self.given, self.rest = others[: self.size // 4], others[self.size // 4 :]
        self.route = graph.paths(self.a, self.b)[0].nodes
        self.weights = dict(sg.GaussianModel.generic(graph, rng).weights)
        self.places = {node: tuple(rng.random(2)) for node in self.nodes}

    @cached_property
    def csv(self) -> Path:
        path = self.folder / f"{self.q}.csv"
        self.frame.round(3).to_csv(path, index=False)
        return path

    @cached_property
    def saved(self) -> Path:
        return self.diagram().save(self.folder / f"{self.size}.json", overwrite=True)

    def graph(self) -> sg.RegressionGraph:
        return sg.RegressionGraph(self.text)

    def model(self) -> sg.GaussianModel:
        return sg.GaussianModel(self.graph(), self.weights)

    def diagram(self) -> sg.Diagram:
        return sg.Diagram(self.model(), self.places, self.given[:1])

    def data(self) -> sg.Data:
        return sg.as_data(self.frame)
