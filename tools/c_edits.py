"""Edits to the C that mypyc writes. Each fails the build if it matches nothing."""

import re
from typing import Any

_LAST_INCLUDE = r'(?m)^#include "__native_internal__core\.h"\n'
# Our functions and methods, and those that make and free our objects.
_WORKING_NAME = (
    r"CPyDef_(?!\w+(?:__top_level__|_trait_vtable_setup|_coroutine_setup)\()\w+"
    r"|(?!CPyPy_)\w+_(?:dealloc|traverse)"
)
_WORKING_FUNCTION = (
    rf"(?m)^(?:static )?(\w+[ \n]\*?(?:{_WORKING_NAME})\([^\n;]*\))\s\{{\n((?:(?!\}}).*\n)*)\}}"
)
_SHIM_DECLARATIONS = """#include <stddef.h>
typedef struct _object PyObject;
#define PyMODINIT_FUNC __attribute__((visibility("default"))) PyObject *
#define Py_DECREF Py_DecRef
void Py_DecRef(PyObject *), PyErr_Clear(void), *PyCapsule_GetPointer(PyObject *, const char *);
PyObject *Py_BuildValue(const char *, ...), *PyObject_GetAttrString(PyObject *, const char *);
PyObject *PyImport_ImportModuleLevel(const char *, PyObject *, PyObject *, PyObject *, int);
"""


class StaleEditError(Exception):
    """mypyc no longer writes what an edit expects."""


def found(source: str, pattern: str) -> list[Any]:
    matches = re.findall(pattern, source)
    if not matches:
        raise StaleEditError(f"nothing in the generated C matches {pattern!r}")
    return matches


def edited(source: str, pattern: str, replacement: str) -> str:
    found(source, pattern)
    return re.sub(pattern, replacement, source)


def with_header(source: str, header: str) -> str:
    return edited(source, _LAST_INCLUDE, rf'\g<0>#include "{header}"\n')


def with_likely_indexes(source: str) -> str:
    """An index into a `vec` is seldom negative."""
    is_in_range = r"(?m)^(    (\w+) = \(uint64_t\)\w+ < \(uint64_t\)\w+;\n    if )\(\2\)"
    return edited(source, is_in_range, r"\1(likely(\2))")


def with_safe_deallocators(source: str) -> str:
    """mypyc gives an `acyclic` class no GC header, yet frees it through Python's trashcan, which
    writes to that header once 50 objects are being freed in a chain. Our chains are no longer
    than a page is deep, so plain recursion serves.
    """
    not_tracked = r"^\w+_dealloc\(.*\)\n\{\n(?:(?!.*PyObject_GC_UnTrack|\}).*\n)*?"
    return edited(
        source,
        rf"(?m)({not_tracked}) *CPy_TRASHCAN_BEGIN.*\n((?:(?!\}}).*\n)*?) *CPy_TRASHCAN_END.*\n",
        r"\1\2",
    )


def split(source: str) -> tuple[str, str]:
    """The code that does the work, and the glue: module bodies, wrappers, getters and setters.

    The glue is over half of the C. It is compiled beside the rest, and is not worth optimising.
    """
    source = without_tracebacks(source)
    last_include = found(source, _LAST_INCLUDE)[0]
    includes, _, glue = source.partition(last_include)
    glue = edited(glue, r"(?m)^static (?=CPyVTableItem \w+\[\d+\];)", "")
    vtables = [f"extern {line}" for line in found(glue, r"(?m)^CPyVTableItem \w+\[\d+\];")]
    free_list = r"(?m)^\S.*_free_instance;$"
    functions = found(glue, _WORKING_FUNCTION)
    work = [
        includes + last_include,
        *vtables,
        *found(glue, free_list),
        *[f"{signature};" for signature, _ in functions],
        *[f"{signature} {{\n{body}}}" for signature, body in functions],
    ]
    # mypyc's runtime stays with the work. The glue needs only those of its headers.
    headers = edited(includes, r"(_extra_ops|_api)\.c>", r"\1.h>")
    headers = edited(headers, r"#include <\w+\.c>\n", "")
    glue = edited(edited(glue, free_list, ""), _WORKING_FUNCTION, r"\1;")
    return "\n".join(work), headers + last_include + glue


def without_tracebacks(source: str) -> str:
    """A call on each error path adds to the size, and keeps small functions from being inlined."""
    return edited(source, r"(?m)^ *CPy_AddTraceback\(.*\n", "")


def without_python_header(shim: str) -> str:
    """Each module has a shim that loads the one library. `Python.h` is most of its compile time."""
    return edited(shim, r"#include <Python\.h>\n", _SHIM_DECLARATIONS)
