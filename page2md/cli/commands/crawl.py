"""`page2md crawl`."""

from typing import Annotated

import typer

from page2md.batch.crawling.crawler import MAX_PAGES, Crawler
from page2md.cli import report
from page2md.cli.flags.batch import BatchFlags, batch_flags
from page2md.cli.flags.conversion import conversion_flags
from page2md.cli.flags.facts import fact_flags
from page2md.cli.flags.fetching import fetch_settings
from page2md.cli.flags.groups import flag_groups
from page2md.cli.running import write_crawl
from page2md.errors import with_flags
from page2md.net.settings import FetchSettings
from page2md.options import Options, Want

EXAMPLES = """
page2md crawl https://example.com/docs/ -o kb/ --llms-txt
page2md crawl https://example.com/docs/ -o kb/ --llms-txt --update
page2md crawl https://example.com/sitemap.xml -o kb.jsonl --match '/blog/*'
"""


@flag_groups(flags=batch_flags, options=conversion_flags, want=fact_flags, settings=fetch_settings)
def command(
    url: Annotated[str, typer.Argument(metavar="URL", help="A page, a sitemap or a feed.")],
    *,
    depth: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Follow at most N links in a row.")
    ] = None,
    max_pages: Annotated[
        int, typer.Option(min=1, metavar="N", help="Stop after N pages.")
    ] = MAX_PAGES,
    save_images: Annotated[
        bool, typer.Option("--save-images", help="Fetch the pages' images into the folder.")
    ] = False,
    flags: BatchFlags,
    options: Options,
    want: list[Want],
    settings: FetchSettings,
) -> int:
    """Convert the pages under a URL's folder, each once."""
    with Crawler(url, settings, flags.globs, depth, max_pages) as crawler:
        status = write_crawl(crawler, flags, options, want, settings, save_images)
    for note in crawler.notes:
        report.say(with_flags(note))
    return status
