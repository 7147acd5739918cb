"""Tables that look like responses, but whose rows are statistics, pairs or single answers."""

from ...errors import InputError
from .cells import key, number
from .layout import Table
from .sheet import HEAD, Column

_ROW_TYPE = {"rowtype_", "_type_"}
_COEFFICIENT = {"r", "rho", "cor", "corr", "correlation", "cov", "covariance"}


def stored_matrix(rows: list[list[str]], decimal: str) -> list[list[str]]:
    """The matrix and its N from a matrix data set of SPSS or SAS. Empty for other rows.

    >>> stored_matrix([["_TYPE_", "_NAME_", "a"], ["N", "", "30"], ["CORR", "a", "1"]], ".")
    [['', 'a'], ['a', '1'], ['N = 30']]
    """
    header, *body = [row for row in rows if len(row) > 2 and any(row)] or [[""]]
    kinds = [key(row[0]) for row in body] if key(header[0]) in _ROW_TYPE else []
    wanted = next((kind for kind in kinds if kind in ("corr", "cov")), None)
    if wanted is None:
        return []
    matrix = [row[1:] for row in body if key(row[0]) == wanted]
    sizes = {number(cell, decimal) for row in body if key(row[0]) == "n" for cell in row[2:]}
    note = " ".join(f"N = {size:.0f}" for size in sizes if size)
    return [["", *header[2:]], *matrix, [note]]


def require_respondents(table: Table) -> None:
    """Refuse a table whose rows are evidently something else."""
    names = set(map(key, table.columns))
    if names & {"item", "variable", "question"} and names & {"answer", "response", "value"}:
        raise InputError(
            "The table has a row for each answer. Give it a row for each respondent and a column "
            "for each item, as pandas' pivot does."
        )
    if len(table.rows) >= HEAD:
        return
    labels = [words for column in table.columns.values() if (words := _words(column))]
    if any("mean" in words and words & {"sd", "std", "stddev"} for words in labels):
        raise InputError(
            "The rows hold statistics, such as means and standard deviations. Give the answers "
            "themselves, or their correlation matrix."
        )
    if names & _COEFFICIENT and len(labels) > 1 and len(labels[0] & labels[1]) > 1:
        raise InputError(
            "The table has a row for each pair of items. Give the correlations as a matrix, with "
            "a row and a column for each item."
        )


def _words(column: Column) -> set[str]:
    return {key(column.words[code]) for code in column.tally()}
