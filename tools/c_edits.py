"""Edits to the C that mypyc writes. Each fails the build if it matches nothing."""

import re

_HINTS = """
#ifdef __clang__
#define RUNS_ONCE __attribute__((optnone))
#else
#define RUNS_ONCE __attribute__((cold, optimize("O0")))
#endif
void PyErr_SetString(PyObject *, const char *) __attribute__((cold));
void PyErr_SetNone(PyObject *) __attribute__((cold));
PyObject *PyErr_Occurred(void) __attribute__((cold, pure));
"""
_LAST_INCLUDE = r'(?m)^#include "__native_internal__core\.h"\n'


class StaleEditError(Exception):
    """mypyc no longer writes what an edit expects."""


def edited(source: str, pattern: str, replacement: str) -> str:
    source, count = re.subn(pattern, replacement, source)
    if count == 0:
        raise StaleEditError(f"nothing in the generated C matches {pattern!r}")
    return source


def with_header(source: str, header: str) -> str:
    return edited(source, _LAST_INCLUDE, rf'\g<0>#include "{header}"\n')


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


def with_cold_code_marked(source: str) -> str:
    """Half of the C is module bodies and wrappers. Not optimising those halves the build time."""
    source = edited(source, r"(?m)^(?=char CPyDef_\w+__top_level__\(void\) \{)", "RUNS_ONCE ")
    source = edited(source, r"(?m)^(?=PyObject \*CPyPy_\w+\(.*\{$)", "__attribute__((cold)) ")
    source = edited(source, r"(?m)^ *CPy_AddTraceback\(.*\n", "")
    return edited(source, _LAST_INCLUDE, rf"\g<0>{_HINTS}")
