"""`page2md mcp`."""

from page2md.cli.flags.fetching import fetch_settings
from page2md.cli.flags.groups import flag_groups
from page2md.errors import OptionError
from page2md.net.settings import FetchSettings


@flag_groups(settings=fetch_settings)
def command(settings: FetchSettings) -> None:
    """Serve page2md to an MCP client over stdin and stdout.

    The flags hold for every call: no tool can change them.
    """
    if settings.headers and not settings.header_origin:
        raise OptionError("a model chooses the URLs here, so --header needs --header-origin")
    from page2md.integrations.mcp import serve  # --help works without the extra

    serve(settings)
