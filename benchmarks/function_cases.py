"""What ``functions.py`` times: a call for each public name, and the peers that do the same job.

A function's case takes the inputs ``x``. A member's case takes a fresh object ``o`` as well.
Properties need no case: each is found and read.
"""

from dataclasses import replace
from itertools import combinations, islice

import networkx as nx
import numpy as np
import pandas as pd
from scipy import linalg, stats
from scipy.optimize import brentq
from statsmodels.multivariate.factor import Factor

import stargraphs as sg
from stargraphs.models.presets import PRESETS

PAIR = [[40, 10], [20, 30]]

FUNCTIONS = {
    "read": lambda x: sg.read(x.csv).correlation,
    "read_bytes": lambda x: sg.read_bytes(x.csv.read_bytes(), "a.csv"),
    "read_text": lambda x: sg.read_text(x.csv.read_text()),
    "as_data": lambda x: sg.as_data(x.rows).correlation,
    "from_counts": lambda x: sg.from_counts(x.cells),
    "datasets": lambda x: [load() for load in sg.datasets.ALL.values()],
    "partial_inversion": lambda x: sg.partial_inversion(x.r, x.half),
    "conditional_covariance": lambda x: sg.conditional_covariance(x.r, x.half),
    "partial_correlations": lambda x: sg.partial_correlations(x.r),
    "is_complete_m_matrix": lambda x: sg.is_complete_m_matrix(x.r),
    "tetrad": lambda x: sg.tetrad(x.r, 0, 1, 2, 3),
    "tetrads": lambda x: list(islice(sg.tetrads(x.r), 7 * x.q)),
    "is_tetrad_matrix": lambda x: sg.is_tetrad_matrix(x.p),
    "rank_one_loadings": lambda x: sg.rank_one_loadings(x.p),
    "fit_star": lambda x: np.abs(sg.fit_star(x.r).loadings),
    "fit_stars": lambda x: sg.fit_stars(x.stack),
    "sample_correlations": lambda x: sg.sample_correlations(x.p[:6, :6], x.n, x.stacked),
    "moment_solution": lambda x: sg.moment_solution(x.rows[:, :3]),
    "classify_triples": lambda x: sg.classify_triples(*x.triples),
    "find_recoding": lambda x: sg.find_recoding(x.unrelated),
    "partial_correlation_test": lambda x: sg.partial_correlation_test(0.1, x.n, 3).p_value,
    "tetrad_tests": lambda x: sg.tetrad_tests(x.rows).adjusted_p_values,
    "bootstrap_tetrads": lambda x: sg.bootstrap_tetrads(x.rows, replicates=200),
    "bootstrap_steps": lambda x: next(sg.bootstrap_steps(x.rows)),
    "check_scale": lambda x: sg.check_scale(x.rows),
    "phi_bounds": lambda x: sg.phi_bounds(0.3, 0.6),
    "binary_pairs": lambda x: sg.binary_pairs(x.answers).tetrachoric,
    "binary_table": lambda x: sg.binary_table(x.answers),
    "binary_triples": lambda x: sg.binary_triples(x.answers).studentised,
    "fit_latent_classes": lambda x: sg.fit_latent_classes(x.answers),
    "random_graph": lambda x: sg.random_graph(x.size, x.edges, connected=True, seed=x.seed),
    "preset": lambda x: replace(PRESETS["glucose"]).diagram,  # preset() keeps what it made.
    "partial_closure": lambda x: sg.partial_closure(x.closable, range(x.size)),
    "check_property": lambda x: sg.check_property(sg.Distribution.gaussian(x.p), "composition"),
    "check_properties": lambda x: sg.check_properties(sg.Distribution.gaussian(x.p)),
}

CLASSES = {
    "Data": lambda x: x.data(),
    "Star": lambda x: sg.Star(x.loadings),
    "Tetrad": lambda x: sg.Tetrad((0, 1), (2, 3), (0.3, 0.2)),
    "StarFit": lambda x: sg.fit_star(x.rows),
    "ScaleCheck": lambda x: sg.check_scale(x.rows),
    "Report": lambda x: sg.Report(x.rows),
    "BinaryPair": lambda x: sg.BinaryPair(PAIR),
    "BinaryTable": lambda x: sg.BinaryTable(x.cells),
    "BinaryStar": lambda x: sg.BinaryStar(0.4, x.low, x.high),
    "Edge": lambda x: sg.Edge("a", "->", "b"),
    "RegressionGraph": lambda x: x.graph(),
    "GaussianModel": lambda x: x.model(),
    "Diagram": lambda x: x.diagram(),
    "Distribution": lambda x: sg.Distribution.binary(x.cells[:64]),
}
"""How to get an object of each class."""

MEMBERS = {
    "Data": {
        "select": lambda o, x: o.select(x.half),
        "recode": lambda o, x: o.recode(x.half),
        "positions": lambda o, x: o.positions(x.half),
    },
    "Star": {
        "partial": lambda o, x: o.partial(0, 1, x.half),
        "sample": lambda o, x: o.sample(x.n, x.seed),
    },
    "StarFit": {"blocks": lambda o, x: list(o.blocks())},
    "ScaleCheck": {
        "blocks": lambda o, x: list(o.blocks()),
        "of": lambda o, x: o.of(o.data),
        "reason": lambda o, x: o.reason("test"),
        "advice": lambda o, x: repr(o.advice),
    },
    "Report": {"save": lambda o, x: o.save(x.folder / "report.html")},
    "BinaryPair": {
        "from_phi": lambda o, x: o.from_phi(0.3, 0.6, 0.2),
        "rescaled": lambda o, x: o.rescaled((1, 10)),
    },
    "BinaryTable": {
        "margin": lambda o, x: o.margin([0, 2, 4]),
        "pair": lambda o, x: o.pair(0, 1),
        "interaction": lambda o, x: o.interaction(0, 1),
        "studentised": lambda o, x: o.studentised(0, 1),
        "relative_risks": lambda o, x: o.relative_risks(0, 1, 2),
    },
    "BinaryStar": {
        "pair": lambda o, x: o.pair(0, 1),
        "with_source": lambda o, x: o.with_source(0),
        "sample": lambda o, x: o.sample(x.n, x.seed),
    },
    "Edge": {
        "has_head_at": lambda o, x: o.has_head_at("a"),
        "symbol_from": lambda o, x: o.symbol_from("a"),
        "renamed": lambda o, x: o.renamed("a", "c"),
    },
    "RegressionGraph": {
        "from_edges": lambda o, x: o.from_edges(o.edges, o.nodes),
        "unchecked": lambda o, x: o.unchecked(o.edges, o.nodes),
        "from_networkx": lambda o, x: o.from_networkx(x.network),
        "node": lambda o, x: o.node(x.a),
        "select": lambda o, x: o.select(x.rest),
        "rows": lambda o, x: o.rows(x.rest),
        "disjoint": lambda o, x: o.disjoint(x.rest, x.given),
        "edge": lambda o, x: o.edge(str(x.arrow)),
        "edge_between": lambda o, x: o.edge_between(x.a, x.b),
        "parents": lambda o, x: o.parents(x.a),
        "past": lambda o, x: o.past(x.a),
        "add_node": lambda o, x: o.add_node("new"),
        "remove_node": lambda o, x: o.remove_node(x.a),
        "rename_node": lambda o, x: o.rename_node(x.a, "new"),
        "subgraph": lambda o, x: o.subgraph(x.rest),
        "add_edge": lambda o, x: o.add_edge(f"{x.a} -> new"),
        "remove_edge": lambda o, x: o.remove_edge(x.arrow),
        "replace_edge": lambda o, x: o.replace_edge(x.arrow, f"{x.a} -> new"),
        "retype_edge": lambda o, x: o.retype_edge(x.arrow, "->"),
        "reverse_edge": lambda o, x: o.add_edge("new -> newer").reverse_edge("new -> newer"),
        "statement": lambda o, x: o.statement(x.a, x.b),
        "anterior": lambda o, x: o.anterior(x.given),
        "anterior_path": lambda o, x: o.anterior_path(x.a, x.b),
        "is_separated": lambda o, x: o.is_separated(x.a, x.b, x.given),
        "minimal_separator": lambda o, x: o.minimal_separator(x.a, x.b) is None,
        "active_path": lambda o, x: o.active_path(x.a, x.b, x.given),
        "path": lambda o, x: o.path(x.route, x.given),
        "paths": lambda o, x: [len(path.nodes) for path in o.paths(x.a, x.b)],
        "iter_paths": lambda o, x: next(o.iter_paths(x.a, x.b)),
        "induced": lambda o, x: o.induced([x.a, x.b], x.rest, x.given).edges,
        "induced_covariance": lambda o, x: o.induced_covariance(given=x.given).edges,
        "induced_concentration": lambda o, x: o.induced_concentration(x.rest).edges,
        "covariance_graph": lambda o, x: o.covariance_graph(given=x.given),
        "concentration_graph": lambda o, x: o.concentration_graph().number_of_edges(),
        "regression_graph": lambda o, x: o.regression_graph([x.a, x.b], x.rest, x.given),
        "is_markov_equivalent": lambda o, x: o.is_markov_equivalent(o),
        "markov_difference": lambda o, x: o.markov_difference(o.remove_edge(x.arrow)),
        "iter_markov_class": lambda o, x: list(islice(o.iter_markov_class(), 2)),
    },
    "GaussianModel": {
        "generic": lambda o, x: o.generic(o.graph, x.seed),
        "weight": lambda o, x: o.weight(x.arrow),
        "partial": lambda o, x: o.partial(x.a, x.b, x.given),
        "sample": lambda o, x: o.sample(x.n, x.seed),
        "induced": lambda o, x: o.induced([x.a, x.b], x.rest, x.given).correlation,
        "induced_covariance": lambda o, x: o.induced_covariance(given=x.given).cancelled,
        "induced_concentration": lambda o, x: o.induced_concentration(x.rest).cancelled,
        "interval": lambda o, x: o.interval(x.arrow),
        "towards": lambda o, x: o.towards(x.arrow, 2),
        "with_weight": lambda o, x: o.with_weight(x.arrow, 0),
        "with_graph": lambda o, x: o.with_graph(o.graph.add_edge(f"{x.a} -> new")),
        "rename_node": lambda o, x: o.rename_node(x.a, "new"),
    },
    "Diagram": {
        "from_text": lambda o, x: o.from_text(x.text),
        "from_json": lambda o, x: o.from_json(x.saved.read_text()),
        "load": lambda o, x: o.load(x.saved),
        "save": lambda o, x: o.save(x.folder / "graph.json", overwrite=True),
        "move": lambda o, x: o.move(x.a, (0.5, 0.5)),
        "mark": lambda o, x: o.mark(x.a, "marginalised"),
        "rename_node": lambda o, x: o.rename_node(x.a, "new"),
        "with_graph": lambda o, x: o.with_graph(o.graph.add_edge(f"{x.a} -> new")),
        "with_model": lambda o, x: o.with_model(o.model),
        "to_lavaan": lambda o, x: o.with_graph(x.dag).to_lavaan(),
    },
    "Distribution": {
        "gaussian": lambda o, x: o.gaussian(x.p),
        "binary": lambda o, x: o.binary(x.cells),
        "counts": lambda o, x: o.counts(x.cells),
        "is_independent": lambda o, x: o.is_independent("1", "2", ["3", "4"]),
        "members": lambda o, x: o.members(5),
    },
}
"""The methods that take arguments."""


def _partials(r):
    inverse = linalg.inv(r)
    spread = np.sqrt(inverse.diagonal())
    return 2 * np.eye(len(r)) - inverse / np.outer(spread, spread)


def _tetrachoric(table):
    (_, n01), (n10, n11) = np.divide(table, np.sum(table))
    cuts = stats.norm.ppf([n10 + n11, n01 + n11])
    normal = stats.multivariate_normal
    return brentq(lambda r: normal.cdf(cuts, cov=[[1, r], [r, 1]]) - n11, -0.99, 0.99, xtol=1e-6)


def _wishart_correlations(x):
    sums = stats.wishart.rvs(x.n - 1, x.p[:6, :6], x.stacked, random_state=x.seed)
    spread = np.sqrt(sums.diagonal(axis1=1, axis2=2))
    return sums / (spread[:, :, None] * spread[:, None, :])


def _sample(x, p):
    return np.random.default_rng(x.seed).multivariate_normal(np.zeros(len(p)), p, x.n)


def _shortest_paths(x):
    paths = nx.shortest_simple_paths(x.network.to_undirected(as_view=True), x.a, x.b)
    return [len(path) for path in islice(paths, 10)]


def _vs(x):
    around = x.network.to_undirected(as_view=True)
    return [(i, o, k) for o in around for i, k in combinations(around[o], 2) if k not in around[i]]


PEERS = {
    "read": ("pandas", lambda x: pd.read_csv(x.csv).corr()),
    "as_data": ("pandas", lambda x: pd.DataFrame(x.rows).corr()),
    "partial_correlations": ("scipy", lambda x: _partials(x.r)),
    "fit_star": (
        "statsmodels",
        lambda x: np.abs(Factor(corr=x.r, method="ml", nobs=x.n).fit().loadings[:, 0]),
    ),
    "sample_correlations": ("scipy", _wishart_correlations),
    "partial_correlation_test": (
        "scipy",
        lambda x: 2 * stats.t.sf(0.1 * np.sqrt((x.n - 5) / 0.99), x.n - 5),
    ),
    "partial_closure": (
        "networkx",
        lambda x: nx.to_numpy_array(nx.transitive_closure_dag(x.network)) + np.eye(x.size),
    ),
    "Star.concentration": (
        "scipy",
        lambda x: linalg.inv(np.outer(x.loadings, x.loadings) + np.diag(1 - x.loadings**2)),
    ),
    "Star.sample": ("numpy", lambda x: _sample(x, x.p)),
    "BinaryPair.tetrachoric": ("scipy", lambda x: _tetrachoric(PAIR)),
    "RegressionGraph.is_separated": (
        "networkx",
        lambda x: nx.is_d_separator(x.network, x.a, x.b, set(x.given)),
    ),
    "RegressionGraph.minimal_separator": (
        "networkx",
        lambda x: nx.find_minimal_d_separator(x.network, x.a, x.b) is None,
    ),
    "RegressionGraph.paths": ("networkx", _shortest_paths),
    "RegressionGraph.vs": ("networkx", _vs),
    "RegressionGraph.concentration_graph": (
        "networkx",
        lambda x: nx.moral_graph(x.network).number_of_edges(),
    ),
}
"""The shortest way to the same answer. Against networkx, both get a graph of arrows only."""

NOT_COMPARED = {"sample_correlations", "Star.sample", "RegressionGraph.vs"}
"""Answers that are random, or of another type. Every other peer's answer is held against ours."""
