"""A construct reads one kind of markup, such as links, lists or formulas."""

from mypy_extensions import i64

from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe


class Construct:
    """The reader offers it the elements that its row in `precedence` names, in these steps."""

    def probe_for(self, element: HtmlElement) -> Probe | None:
        """A probe, if what follows the start tag decides how to read the element."""
        return None

    def replaces(self, element: HtmlElement) -> bool:
        """Act on the verdict of our own probe; true if nothing of the element is to be read."""
        return False

    def start(self, element: HtmlElement) -> bool:
        """Begin what the element stands for; false passes it on to the later rows."""
        return False

    def end(self, exits: i64) -> None:
        """An element that we started closes. `exits` are those that `start` put in the scope."""
