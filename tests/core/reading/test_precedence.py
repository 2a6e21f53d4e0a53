import pytest

from page2md.core.reading import precedence


def test_the_top_row_is_the_lowest_bit():
    assert [precedence.top_row(5 << row) for row in range(34)] == list(range(34))


def test_a_row_without_its_construct_is_an_error():
    with pytest.raises(TypeError, match="each row"):
        precedence.in_order([])


def test_an_element_that_a_row_passes_on_goes_to_the_next(read):
    assert read(r"<span class='math ltx_font_bold'>\(x\)</span>") == "$x$"
    assert read("<span class='math ltx_font_bold'>x</span>") == "**x**"
