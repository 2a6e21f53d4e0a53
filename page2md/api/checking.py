"""Finds a bad option before any page is read, or any request is made."""

from page2md.core.html.parser import check_parsing
from page2md.core.html.urls import UrlResolver
from page2md.options import Options


def check_options(options: Options) -> None:
    """Raise now the OptionError that every page would: for a selector, say, or a charset.

    As in a conversion, the modules for selectors and facts are loaded only if they are used.
    """
    UrlResolver(options.base_url)
    check_parsing(options)
    for name, selector in (("select", options.select), ("exclude", options.exclude)):
        if selector is not None:
            from page2md.core.selection.selectors import compile_selector

            compile_selector(selector, name)
    if options.want:
        from page2md.facts.settings import settings_of

        settings_of(options.want)
