"""Makes the chooser that the `content` option names."""

from page2md.core.base.spill import PageStore
from page2md.core.content.all import AllChooser
from page2md.core.content.chooser import Chooser
from page2md.core.content.explain import Explainer, Report
from page2md.core.content.landmark import LandmarkChooser
from page2md.core.content.main.chooser import MainChooser
from page2md.core.content.main.model import load_model
from page2md.core.content.outlet import Outlet
from page2md.core.markdown.blocks import BlockSink
from page2md.core.metadata.fields import Metadata


def make_chooser(
    content: str, sink: BlockSink, metadata: Metadata, store: PageStore, explain: bool
) -> Chooser:
    if explain:
        return Explainer(_chooser_for(content, Report(sink, metadata), store))
    return _chooser_for(content, Outlet(sink, metadata), store)


def _chooser_for(content: str, outlet: Outlet, store: PageStore) -> Chooser:
    if content == "all":
        return AllChooser(outlet, store)
    if content == "landmark":
        return LandmarkChooser(outlet, store)
    return MainChooser(outlet, store, load_model())
