import runpy
from pathlib import Path

import pytest

edits = runpy.run_path(str(Path(__file__).resolve().parents[2] / "tools" / "c_edits.py"))

DEALLOCATOR = """static void
{name}_dealloc(Object *self)
{{
{untrack}    CPy_TRASHCAN_BEGIN(self, {name}_dealloc)
    clear(self);
    CPy_TRASHCAN_END(self)
}}
"""
TRACKED = DEALLOCATOR.format(name="tracked", untrack="    PyObject_GC_UnTrack(self);\n")
ACYCLIC = DEALLOCATOR.format(name="acyclic", untrack="")


def test_only_objects_with_no_gc_header_lose_the_trashcan():
    source = edits["with_safe_deallocators"](TRACKED + ACYCLIC + TRACKED)
    plain = "static void\nacyclic_dealloc(Object *self)\n{\n    clear(self);\n}\n"
    assert source == TRACKED + plain + TRACKED


@pytest.mark.parametrize(
    "edit", ["with_safe_deallocators", "split", "without_tracebacks", "without_python_header"]
)
def test_an_edit_that_matches_nothing_fails(edit):
    with pytest.raises(edits["StaleEditError"]):
        edits[edit](TRACKED)
