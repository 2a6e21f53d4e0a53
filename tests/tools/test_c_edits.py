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


def test_only_the_check_of_an_index_is_marked_likely():
    check = "    r1 = (uint64_t)at < (uint64_t)r0;\n    if (r1) goto L2;\n"
    other = "    r3 = at < r0;\n    if (r3) goto L4;\n"
    marked = check.replace("if (r1)", "if (likely(r1))")
    assert edits["with_likely_indexes"](check + other) == marked + other


@pytest.mark.parametrize(
    "edit",
    [name for name in edits if name.startswith("with") and name != "with_header"] + ["split"],
)
def test_an_edit_that_matches_nothing_fails(edit):
    with pytest.raises(edits["StaleEditError"]):
        edits[edit](TRACKED)
