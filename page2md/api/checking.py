"""Finds a bad option before any page is read, or any request is made."""

from page2md.core.html.parser import check_parsing
from page2md.core.html.urls import UrlResolver
from page2md.core.selection.selectors import compile_selector
from page2md.facts.settings import settings_of
from page2md.options import Options


def check_options(options: Options) -> None:
    """Raise now the OptionError that every page would: for a selector, say, or a charset."""
    UrlResolver(options.base_url)
    check_parsing(options)
    for name, selector in (("select", options.select), ("exclude", options.exclude)):
        if selector is not None:
            compile_selector(selector, name)
    settings_of(options.want or ())
