"""Makes the chooser that the `content` option names."""

from page2md.core.base.spool import Spool
from page2md.core.content.all import AllChooser
from page2md.core.content.chooser import Chooser
from page2md.core.content.explain import Explainer, Report, ReportedVerdicts
from page2md.core.content.landmark import LandmarkChooser
from page2md.core.content.main.chooser import MainChooser
from page2md.core.content.main.loading import shipped_model
from page2md.core.content.verdicts import KeptBlocks, VerdictSink
from page2md.core.context import Context
from page2md.core.markdown.blocks import BlockSink
from page2md.core.markdown.compact import LinkedOnce


def make_chooser(context: Context, content: str, layout: BlockSink) -> Chooser:
    sink = LinkedOnce(layout) if context.options.compact else layout
    return _chooser_for(content, context, KeptBlocks(sink))


def make_explainer(context: Context, content: str, layout: BlockSink) -> Chooser:
    """A chooser that writes a line about each block. Its layout must come from `make_report`."""
    assert isinstance(layout, Report)
    sink = ReportedVerdicts(layout, context.store)
    return Explainer(_chooser_for(content, context, sink), sink)


def make_report(output: Spool) -> BlockSink:
    return Report(output)


def _chooser_for(content: str, context: Context, sink: VerdictSink) -> Chooser:
    if content == "all":
        return AllChooser(context, sink)
    if content == "landmark":
        return LandmarkChooser(context, sink)
    return MainChooser(context, sink, shipped_model())
