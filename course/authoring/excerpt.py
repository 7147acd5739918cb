"""A slide's code, together with those statements of the lesson that it depends on."""

import ast
from collections.abc import Sequence

from .prose import SourceError


def self_contained(code: str, cells: Sequence[str]) -> str:
    """``code``, after the statements in ``cells`` that define or change the names that it uses.

    >>> print(self_contained("show(b)", ["a = 0", "a = 1; c = 2; print(c)", "b = [a]; b[0] += 1"]))
    a = 1
    b = [a]
    b[0] += 1
    show(b)
    """
    if not code:
        return ""
    own = statements(code)
    if not own or not isinstance(own[-1], ast.Expr):
        raise SourceError("a slide's python fence must end with its widget")
    needed: set[str] = set()
    for statement in reversed(own):
        needed = _needed_before(statement, needed)
    kept = [code]
    for cell in reversed(cells):
        for statement in reversed(statements(cell)):
            if needed & (_defined(statement) | _changed(statement)):
                kept.append(ast.get_source_segment(cell, statement) or "")
                needed = _needed_before(statement, needed)
    if "lesson" in needed:
        raise SourceError("a lecture keeps no answers, so a slide cannot use `lesson`")
    return "\n".join(reversed(kept))


def statements(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except SyntaxError as error:
        raise SourceError(f"this is not Python: {error.text}") from error


def _needed_before(statement: ast.stmt, after: set[str]) -> set[str]:
    used = _names(statement, ast.Load)
    if isinstance(statement, ast.AugAssign):
        return after | used | _defined(statement)
    return (after - _defined(statement)) | used


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    return _names(statement, ast.Store)


def _changed(statement: ast.stmt) -> set[str]:
    """The names with an item or attribute assigned, or given to a call such as fill_diagonal."""
    changed: set[str] = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            changed |= _names(node.value, ast.Load)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "np.fill_diagonal":
            changed |= _names(node.args[0], ast.Load)
    return changed
