"""What is lit, and the sentence that explains it with the present numbers."""

from dataclasses import dataclass, replace
from math import sqrt

from ...graphs.edges import Edge
from ...words import listed, number
from ..gestures import Key
from ..induced import Lit, Sort
from ..rich import Rich, factor, index, rho, setting, strong, sub, sup, telling
from .state import StarState

MOST_PATHS = 3


@dataclass(frozen=True)
class Focus:
    """``edges`` are lit in the generating graph, and ``lit`` in what it induces."""

    sentence: Rich
    lit: Lit = Lit()  # noqa: RUF009 - frozen
    edges: tuple[Edge, ...] = ()


def focus_on(state: StarState, pointed: Key) -> Focus:
    """What the student points at or, failing that, the chosen pair."""
    count, shown = len(state.items), state.induced.shown
    match pointed:
        case ("covariance" | "concentration" as sort, int(i), int(j)) if {i, j} <= set(shown):
            return _diagonal(state, sort, i) if i == j else pair_focus(state, sort, i, j, dims=True)
        case ("loading" | "name" | "flip" | "cut" | "remove", int(i)) if i < count:
            return _loading(state, i)
        case ("edge", tail, int(i)) if tail == count and i < count:
            return _loading(state, i)
        case ("edge", int(i), int(j)) if max(i, j) < len(state.symbols):
            if edge := state.model.graph.edge_between(state.symbols[i], state.symbols[j]):
                return _extra(state, edge)
        case ("weight" | "retype" | "drop", int(k)) if k < len(state.extras):
            return _extra(state, state.in_symbols(state.extras[k][0]))
        case ("node", int(i)) if i < len(state.symbols):
            return _item(state, i) if i < count else _source(state, i)
    resting = pair_focus(state, "covariance", *(state.pair or (0, 1)))
    if state.display == "paper" and len(shown) > 2:
        partial = telling(round(state.induced.partial_correlation[state.pair or (0, 1)], 12))
        words = (" Above the diagonal, their correlation given all the rest is ", strong(partial))
        resting = replace(resting, sentence=(resting.sentence, *words, "."))
    return resting if state.pair else Focus(resting.sentence)


def pair_focus(state: StarState, sort: Sort, i: int, j: int, dims: bool = False) -> Focus:
    """A cell or an edge, with the paths that make it or that are blocked."""
    lit = Lit((i, j), ((i, j),), dims)
    i, j = sorted((i, j))
    graph, symbols, induced = state.model.graph, state.symbols, state.induced
    rest = [k for k in induced.shown if k not in (i, j)] if sort == "concentration" else []
    given = [symbols[k] for k in (*rest, *induced.given)]
    matrix = induced.correlation if sort == "covariance" else induced.partial_correlation
    value = round(float(matrix[i, j]), 12)
    condition = index(*given) if len(given) <= 3 else "rest"
    symbol = rho(symbols[i], symbols[j], given=condition)
    if not state.extras:
        edges = tuple(state.arrow(k) for k in (i, j) if k < len(state.items))
        return Focus(_in_star(state, i, j, symbol, value, given), lit, edges)
    witness = graph.active_path(symbols[i], symbols[j], given)
    paths = graph.paths(symbols[i], symbols[j], given, limit=MOST_PATHS)
    active = [path for path in paths if path.is_active] or ([witness] if witness else [])
    if active:
        routes = listed([str(path) for path in active])
        more = " (only the shortest paths are listed)" * paths.capped
        verdict = "are dependent" if value else "happen to be uncorrelated, though they are linked"
        words = f"{_both(state, i, j)} {verdict} through {routes}{more}."
    else:
        reason = paths[0].explanation if len(paths) else "No path joins them."
        words = f"{_both(state, i, j)} are independent. {reason}"
    edges = tuple(edge for path in active or list(paths)[:1] for edge in path.edges)
    return Focus((symbol, " = ", strong(telling(value)), ". ", words), lit, edges)


def _called(state: StarState, i: int) -> str:
    if i >= len(state.items):
        return state.symbols[i]
    name = state.names[i]
    return f"item {name}" if name == state.symbols[i] else f"“{name}”"


def _both(state: StarState, i: int, j: int) -> str:
    if j < len(state.items) and (state.names[i], state.names[j]) == (
        state.symbols[i],
        state.symbols[j],
    ):
        return f"Items {state.names[i]} and {state.names[j]}"
    return _opening(f"{_called(state, i)} and {_called(state, j)}")


def _opening(words: str) -> str:
    return words[0].upper() + words[1:]


def _product(state: StarState, i: int, j: int) -> str:
    return " × ".join(factor(setting(state.items[k].loading)) for k in (i, j))


def _in_star(
    state: StarState, i: int, j: int, symbol: Rich, value: float, given: list[str]
) -> Rich:
    """The sentence for a pair in a pure star."""
    both, result = _both(state, i, j), strong(telling(value))
    if cut := [_called(state, k) for k in (i, j) if k < len(state.items) and not state.loadings[k]]:
        words = f"No edge joins L to {' or to '.join(cut)}, so there is no path between the two."
        return (symbol, " = ", result, f". {words} {both} are independent, whatever is given.")
    is_told = any(state.loadings[k] for k in range(len(state.items)) if k not in (i, j))
    if given and "L" not in given and not is_told:
        words = "No other item depends on L, so knowing them leaves the correlation as it is."
        return (symbol, " = ", result, ". ", words)
    if j == len(state.items):
        meaning = (
            "Knowing the other items takes some of this dependence away, but the edge stays."
            if given
            else f"The correlation of {_called(state, i)} with the source is its loading."
        )
        return (symbol, " = ", result, ". ", meaning)
    left, right = ("←", "→") if state.directed else ("—", "—")
    path = f"{state.symbols[i]} {left} L {right} {state.symbols[j]}"
    if not given:
        working = f" = {_product(state, i, j)} = "
        return (symbol, working, result, f". {both} are dependent through {path}.")
    if "L" in given:
        words = f"Holding L fixed blocks {path}, the only path. {both} are independent given L."
        return (symbol, " = ", result, ". ", words)
    k, a, b = state.induced.concentration, state.symbols[i], state.symbols[j]
    formula = ("−ρ", sup(index(a, b)), "/√(ρ", sup(index(a, a)), "ρ", sup(index(b, b)), ")")
    working = f"{telling(-k[i, j])}/√({number(k[i, i])} × {number(k[j, j])})"
    others = "other items tell" if len(given) > 1 else "other item tells"
    words = f". The {others} only part of what L is, so the path {path} stays open."
    return (symbol, " = ", formula, f" = {working} = ", result, words)


def _diagonal(state: StarState, sort: Sort, i: int) -> Focus:
    lit, symbol = Lit((i,), ((i, i),)), state.symbols[i]
    if sort == "covariance" or state.display == "partial":
        return Focus(
            (rho(symbol, symbol), " = 1. Every variable has correlation 1 with itself."), lit
        )
    precision = float(state.induced.concentration[i, i])
    rest = "L and the other items" if state.source != "marginalised" else "the other items"
    rest = "all the items" if i == len(state.items) else rest
    words = (
        f" is the precision of {_called(state, i)}. Its reciprocal, {telling(1 / precision)}, is "
        f"the variance that is left when {rest} are known."
    )
    return Focus(("ρ", sup(index(symbol, symbol)), " = ", strong(number(precision)), words), lit)


def _loading(state: StarState, i: int) -> Focus:
    loading, called = state.items[i].loading, _called(state, i)
    head = ("λ", sub(state.symbols[i]), " = ", strong(setting(loading)))
    has_parent = any(edge.second == state.ends[i] and edge.kind == "->" for edge, _ in state.extras)
    if has_parent:
        words = f" is the coefficient of L in the regression of {called} on all its parents. "
    elif loading:
        words = f": L accounts for {_percent(loading**2)} of the variance of {called}. "
    else:
        words = f": the edge is cut, and {called} has nothing to do with L. "
    j = next(k for k in (*(state.pair or ()), 0, 1) if k != i)
    example = pair_focus(state, "covariance", i, j).sentence
    return Focus((head, words, example), Lit((i,)), (state.arrow(i),))


def _percent(share: float) -> str:
    return "under 1%" if share < 0.005 else "over 99%" if share > 0.995 else f"{share:.0%}"


def _item(state: StarState, i: int) -> Focus:
    pairs = tuple((i, j) for j in state.induced.shown if j != i)
    own = float(state.model.residual_variances[i])
    words = (
        f"{_opening(_called(state, i))} has the loading {setting(state.items[i].loading)} and a "
        f"residual with standard deviation {number(sqrt(own))}, so {_percent(own)} of its variance "
        "is its own. Drag from it to another item to join the two directly."
    )
    return Focus(words, Lit((i,), pairs, dims=True), (state.arrow(i),))


def _source(state: StarState, i: int) -> Focus:
    meanings = {
        "seen": "L is the source. It is seen, so it has its own row and column in each matrix.",
        "marginalised": "L is the source. The cross says that it is marginalised over: we look "
        "at the items alone, as we must when L cannot be measured.",
        "conditioned": "L is the source. The box says that it is conditioned on: we compare "
        "people who have the same value of L.",
    }
    second = "M is a second hidden source, independent of L. Drag from it to give an item an arrow."
    return Focus(meanings[state.source] if i == len(state.items) else second, Lit((i,)))


def _extra(state: StarState, edge: Edge) -> Focus:
    i, j = (state.symbols.index(end) for end in edge.ends)
    weight = strong(setting(state.model.weights[edge]))
    if edge.kind == "<->":
        meaning = (
            f"The residuals of {_called(state, i)} and {_called(state, j)} have the correlation "
        )
    else:
        meaning = f"In the regression of {_called(state, j)}, {_called(state, i)} has the weight "
    lit = Lit((i, j), ((i, j),))
    return Focus((meaning, weight, ". This is a dependence that L does not explain."), lit, (edge,))
