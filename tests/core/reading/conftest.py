import sys
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from types import SimpleNamespace
from unittest.mock import patch

import pytest

import page2md
from page2md.options import Options
from page2md.page import Provenance


@pytest.fixture(scope="session")
def read():
    """The Markdown of all that is visible, which must be the same byte by byte."""

    def convert(html, **options):
        options = {"content": "all", "encoding": "utf-8", **options}
        markdown = page2md.convert(html.encode(), **options).markdown
        single_bytes = (bytes([byte]) for byte in html.encode())
        assert "".join(page2md.stream(single_bytes, **options)) == markdown
        return markdown.rstrip("\n")

    return convert


class SourceFinder:
    def find_spec(self, name, path, target=None):
        if not name.startswith("page2md.core."):
            return None
        return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)


@pytest.fixture(scope="session")
def core():
    """Modules of the core from their source, since a test cannot subclass a compiled class."""
    names = "content.chooser context front markdown.blocks markdown.writer reading.lookahead"
    with patch.dict(sys.modules), patch.dict(vars(page2md)):
        for name in [name for name in sys.modules if name.startswith("page2md.core")]:
            del sys.modules[name]
        with patch.object(sys, "meta_path", [SourceFinder(), *sys.meta_path]):
            modules = [import_module(f"page2md.core.{name}") for name in names.split()]
    return SimpleNamespace(**{module.__name__.rpartition(".")[2]: module for module in modules})


@pytest.fixture(scope="session")
def blocks(core):
    """All that the reader hands the chooser, which must be the same in small pieces.

    Each block also has the `regions` that it stands in.
    """

    class Keeper(core.chooser.Chooser):
        def __init__(self, wants_fallbacks):
            super().__init__()
            self.wants_fallbacks = wants_fallbacks
            self.blocks, self.regions = [], [0]

        def enter(self, tag, regions):
            self.regions.append(regions)

        def leave(self):
            self.regions.pop()

        def add(self, block):
            block.regions = self.regions[-1]
            self.blocks.append(block)

        def would_admit(self, chars):
            return True

    def read_in(pieces, wants_targets=False, wants_fallbacks=True, **options):
        context = core.context.Context(Options(encoding="utf-8", **options), Provenance())
        keeper = Keeper(wants_fallbacks)
        writer = core.writer.BlockWriter(keeper, context.store, context.warnings, wants_targets)
        front = core.front.Front(context, core.lookahead.make_reader(context, writer, keeper), None)
        for piece in pieces:
            front.feed(piece)
        front.finish()
        while front.step():
            pass
        context.store.close()
        return keeper.blocks

    def fields_of(block):
        return {**vars(block), "frame": block.frame and block.frame.serial}

    def blocks_of(html, piece=1, **options):
        data = html.encode()
        whole = read_in([data], **options)
        cut = read_in([data[at : at + piece] for at in range(0, len(data), piece)], **options)
        assert list(map(fields_of, cut)) == list(map(fields_of, whole))
        return whole

    return blocks_of
