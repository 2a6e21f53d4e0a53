import pytest

import page2md


@pytest.mark.parametrize("jobs", [1, 2])
def test_inputs_with_no_page_give_an_error_that_says_why(tmp_path, jobs):
    def errors(*paths, **options):
        records = page2md.convert_many(iter(paths), jobs, **options)
        return [(record["id"], record["error"]) for record in records]

    empty, other, page = tmp_path / "empty", tmp_path / "other", tmp_path / "a.html"
    empty.mkdir(), other.mkdir(), page.write_text("<p>Tides")
    (other / "a.css").write_text("p {}")
    assert errors(empty) == [(str(empty), "found no page: the input holds none")]
    assert errors(other, empty) == [(str(other), "found no page: skipped not HTML (1)")]
    assert errors(page, match="b*")[0][1].startswith("found no page: skipped")
    assert errors(empty, page) == [(str(page), None)]
    assert errors() == []


def test_the_error_shows_no_password():
    [record] = page2md.convert_many("http://ann:secret@127.0.0.1/a", skip="a")
    assert (record["id"], record["status"]) == ("http://127.0.0.1/a", "error")
