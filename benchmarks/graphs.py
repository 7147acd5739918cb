"""Time regression graphs, beside networkx's d-separation where it can do the same job.

    python run.py benchmark graphs

networkx knows arrows only, so the comparisons use random graphs of arrows, and check that both
give the same answer. Every timing starts from a graph on which nothing has been computed yet.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from statistics import median
from time import process_time

import networkx as nx

from benchmarks.report import print_table, set_up
from stargraphs.graphs.generate import random_graph
from stargraphs.graphs.graph import RegressionGraph
from stargraphs.graphs.layout import layout
from stargraphs.models.gaussian import GaussianModel

SEEDS = range(100, 105)


def timed(job: Callable[[], object]) -> tuple[float, object]:
    start = process_time()
    answer = job()
    return 1000 * (process_time() - start), answer


def both_graphs(graph: RegressionGraph) -> list[nx.Graph[str]]:
    return [graph.covariance_graph(), graph.concentration_graph()]


def both_graphs_by_pairs(dag: nx.DiGraph[str]) -> list[set[frozenset[str]]]:
    pairs, nodes = list(combinations(dag, 2)), set(dag)
    return [
        {frozenset((i, k)) for i, k in pairs if not nx.is_d_separator(dag, i, k, set())},
        {frozenset((i, k)) for i, k in pairs if not nx.is_d_separator(dag, i, k, nodes - {i, k})},
    ]


def compare_induced(size: int, edges: int) -> list[object]:
    ours, theirs = [], []
    for seed in SEEDS[: 5 if size <= 50 else 1]:
        text = str(random_graph(size, edges, kinds=["->"], seed=seed))
        graphs = [RegressionGraph(text) for _ in range(5)]
        ours.append(median(timed(partial(both_graphs, graph))[0] for graph in graphs))
        time, expected = timed(partial(both_graphs_by_pairs, graphs[0].to_networkx()))
        assert [set(map(frozenset, g.edges)) for g in both_graphs(graphs[0])] == expected
        theirs.append(time)
    return row(f"Both induced graphs, {size} nodes, {edges} arrows", ours, theirs)


def compare_queries(size: int) -> list[list[object]]:
    times: list[list[float]] = [[], [], [], []]
    for seed in SEEDS:
        graph = random_graph(size, 2 * size, kinds=["->"], seed=seed)
        dag, given = graph.to_networkx(), set(graph.nodes[-size // 4 :])
        pairs = list(combinations(graph.nodes[:9], 2))
        questions: list[Callable[..., object]] = [
            partial(graph.is_separated, given=given),
            partial(nx.is_d_separator, dag, z=given),
            graph.minimal_separator,
            partial(nx.find_minimal_d_separator, dag),
        ]
        answers = []
        for ask, record in zip(questions, times, strict=True):
            start = process_time()
            answers.append([ask(*pair) for pair in pairs])
            record.append(1000 * (process_time() - start) / len(pairs))
        assert answers[0] == answers[1]
        assert [s is None for s in answers[2]] == [s is None for s in answers[3]]
    return [
        row(f"Is a pair separated? {size} nodes", *times[:2]),
        row(f"A minimal separator, {size} nodes", *times[2:]),
    ]


def row(job: str, ours: list[float], theirs: list[float]) -> list[object]:
    ratios = [peer / own for own, peer in zip(ours, theirs, strict=True)]
    times = [f"{median(ours):.3g}", f"{median(theirs):.4g}"]
    return [job, *times, f"{median(ratios):.1f}×", f"{min(ratios):.1f}×"]


def show(model: GaussianModel) -> object:
    """All that an editor draws, with one node conditioned on and one marginalised."""
    given, _, *nodes = model.graph.nodes
    both = model.induced_covariance(nodes, given), model.induced_concentration(nodes, given)
    return [(one.graph.edges, one.correlation, one.cancelled) for one in both]


def jobs(size: int, seed: int) -> dict[str, Callable[[], object]]:
    """The jobs in an order in which a user might set them off."""
    text = str(random_graph(size, 3 * size // 2, connected=True, seed=seed))
    model = GaussianModel(text)
    graph, edge, (i, *_, k) = model.graph, model.graph.edges[0], model.graph.nodes
    return {
        "Read the text": lambda: RegressionGraph(text),
        "Both induced edge matrices": lambda: [
            graph.induced_covariance().matrix,
            graph.induced_concentration().matrix,
        ],
        "Read the text, and give both induced graphs to networkx": lambda: both_graphs(
            RegressionGraph(text)
        ),
        "Edit an edge: new model, both induced graphs and their numbers": lambda: show(
            model.with_graph(graph.remove_edge(edge))
        ),
        "Start a drag: the admissible interval": lambda: model.interval(edge),
        "First step of a drag": lambda: show(model.towards(edge, 0.1)[0]),
        "Later step of a drag: both induced matrices": lambda: show(model.towards(edge, 0.2)[0]),
        "An active path": lambda: graph.active_path(i, k),
        "Ten paths, with what blocks each": lambda: graph.paths(i, k),
        "Up to 24 members of the Markov class": lambda: graph.markov_class(24),
        "Tidy layout": lambda: layout(graph),
    }


def main() -> None:
    print(f"## Regression graphs\n\n{set_up('numpy', 'networkx')}. Median CPU times in ms.")
    print_table(
        "Against networkx",
        ["Job", "stargraphs", "networkx", "Times faster", "On the worst graph"],
        [
            *(compare_induced(*case) for case in ((12, 18), (50, 60), (50, 150), (100, 150))),
            *compare_queries(12),
            *compare_queries(200),
        ],
    )
    sizes = (12, 50, 200)
    times: dict[str, dict[int, list[float]]] = {}
    for size in sizes:
        for seed in SEEDS:
            for name, job in jobs(size, seed).items():
                times.setdefault(name, {}).setdefault(size, []).append(timed(job)[0])
    print_table(
        "Graphs with all three kinds of edge, and 1.5 edges for each node",
        ["Job", *(f"{size} nodes" for size in sizes)],
        ([name, *(f"{median(by_size[n]):.3g}" for n in sizes)] for name, by_size in times.items()),
    )


if __name__ == "__main__":
    main()
