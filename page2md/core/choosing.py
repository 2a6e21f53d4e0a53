"""Makes the chooser that the `content` option names."""

from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.content.all import AllChooser
from page2md.core.content.chooser import Chooser
from page2md.core.content.explain import Explainer, Report
from page2md.core.content.landmark import LandmarkChooser
from page2md.core.content.main.chooser import MainChooser
from page2md.core.content.main.model import load_model
from page2md.core.content.outlet import Outlet
from page2md.core.context import Context
from page2md.core.markdown.blocks import BlockSink
from page2md.core.markdown.layout import Layout


def make_chooser(context: Context, content: str, sink: BlockSink) -> Chooser:
    return _chooser_for(content, Outlet(sink, context.metadata), context.store)


def make_explainer(context: Context, content: str, sink: BlockSink) -> Chooser:
    """A chooser that writes a line about each block, in place of the blocks that it keeps."""
    return Explainer(_chooser_for(content, Report(sink, context.metadata), context.store))


def make_report(output: Spool) -> BlockSink:
    """The layout that goes with `make_explainer`."""
    return Layout(output)


def _chooser_for(content: str, outlet: Outlet, store: SpillStore) -> Chooser:
    if content == "all":
        return AllChooser(outlet, store)
    if content == "landmark":
        return LandmarkChooser(outlet, store)
    return MainChooser(outlet, store, load_model())
