"""Edits to the build's copy of the core, before mypyc reads it. Line numbers stay as they are."""

import ast
import re
from pathlib import Path

from mypyc.ir import deps, ops, rtypes
from mypyc.primitives.registry import function_op

HEADER = Path(__file__).with_name("primitives.h")

_TYPES = {
    "None": rtypes.none_rprimitive,
    "bool": rtypes.bool_rprimitive,
    "bytes": rtypes.bytes_rprimitive,
    "str": rtypes.str_rprimitive,
    "i64": rtypes.int64_rprimitive,
    "vec[i64]": rtypes.RVec(rtypes.int64_rprimitive),
    "BytesWriter": rtypes.bytes_writer_rprimitive,
}


def primitive_names() -> set[str]:
    """Such as `spans__find_byte`, for `find_byte` in `spans.py`."""
    return set(re.findall(r"(?m)^\w*PRIMITIVE \w+ \*?(\w+)\(", HEADER.read_text("utf-8")))


def with_literal_constants(source: str, values: dict[str, object]) -> str:
    """mypyc inlines a `Final` integer only if it can compute it from its own module's literals."""
    lines = source.split("\n")
    for node in ast.parse(source).body:
        if not isinstance(node, ast.AnnAssign) or not isinstance(node.target, ast.Name):
            continue
        name, annotation = node.target.id, ast.unparse(node.annotation)
        if annotation.startswith("Final") and type(values[name]) is int:
            _replace(lines, node, node, f"{name}: {annotation} = {values[name]}")
    return "\n".join(lines)


def with_primitives(source: str, module: str, unclaimed: set[str]) -> str:
    """Have mypyc call C for this module's primitives, and take their names out of `unclaimed`.

    The body of each becomes such a call too, so that interpreted callers reach the C.
    """
    lines = source.split("\n")
    for node in ast.parse(source).body:
        if not isinstance(node, ast.FunctionDef):
            continue
        c_name = f"{module.rpartition('.')[2]}__{node.name}"
        if c_name not in unclaimed:
            continue
        unclaimed.remove(c_name)
        result = _type_of(node.returns)
        function_op(
            f"{module}.{node.name}",
            [_type_of(argument.annotation) for argument in node.args.args],
            result,
            c_name,
            ops.ERR_MAGIC if result in (_TYPES["None"], _TYPES["bytes"]) else ops.ERR_NEVER,
            dependencies=[deps.LIBRT_STRINGS, deps.BYTES_WRITER_EXTRA_OPS],
        )
        arguments = ", ".join(argument.arg for argument in node.args.args)
        _replace(lines, node.body[0], node.body[-1], f"    return {node.name}({arguments})")
    return "\n".join(lines)


def _type_of(annotation: ast.expr | None) -> rtypes.RType:
    assert annotation is not None
    return _TYPES[ast.unparse(annotation)]


def _replace(lines: list[str], first: ast.stmt, last: ast.stmt, line: str) -> None:
    start, end = first.lineno - 1, last.end_lineno or last.lineno
    lines[start:end] = [line] + [""] * (end - start - 1)
