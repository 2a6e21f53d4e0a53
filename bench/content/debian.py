"""More manuals, from Debian 12's packages, labelled by each generator's known root."""

import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

import page2md
from examples import Example

PAGES_EACH = 24
_SIZES = range(2_000, 400_000)  # bytes of HTML
_LISTINGS = (
    "genindex",
    "search",
    "_modules",
    "src",
    "source",
    "class-use",
    "functions",
    "-members",
)
_SPHINX = ("div.body", "")
_DOCBOOK = ("body", ".navheader, .navfooter, .navigation, .footer")
_TEXINFO = ("body", ".header, .nav-panel, body > p > font")
_DOXYGEN = ("div.headertitle, div.contents", "")
_JAVADOC = ("main", "")

# For each package, the selectors of its content, and of what is furniture in that.
PACKAGES = {
    "aptitude-doc-fr": _DOCBOOK,
    "asciidoctor-doc": ("main", ""),
    "bind9-doc": ("[itemprop=articleBody]", ""),
    "cargo-doc": ("#main-content, #content > main", ".out-of-band"),
    "cmake-doc": _SPHINX,
    "cppreference-doc-en-html": ("#firstHeading, #mw-content-text", ".t-navbar"),
    "debian-faq-ru": _DOCBOOK,
    "debian-handbook": ("body", "#banner, #title, .docnav"),
    "doxygen-doc": _DOXYGEN,
    "erlang-doc": ("#content", ".footer"),
    "exim4-doc-html": ("#chapter", ""),
    "gimp-help-de": _DOCBOOK,
    "git-buildpackage": ("#main", ""),
    "gnuplot-doc": ("body", ".navigation, address"),
    "libcommons-io-java-doc": _JAVADOC,
    "libfftw3-doc": _TEXINFO,
    "libghc-aeson-doc": ("#content", "#synopsis, #table-of-contents"),
    "libglib2.0-doc": _DOCBOOK,
    "libgtk-4-doc": ("#main", ""),
    "libjsoncpp-doc": _DOXYGEN,
    "libreoffice-help-en-us": ("#DisplayArea", ""),
    "libsdl2-doc": _DOXYGEN,
    "maint-guide-ja": _DOCBOOK,
    "maxima-doc": _TEXINFO,
    "nodejs-doc": ("#apicontent", ""),
    "ntpsec-doc": ("#header h1, #content", ""),
    "php-twig-doc": _SPHINX,
    "postfix-doc": ("body", ""),
    "povray-doc": ("div.Content", ".HeaderFooter"),
    "python-django-doc": ("#yui-main", ""),
    "python-flask-doc": _SPHINX,
    "python-markdown-doc": _SPHINX,
    "python-sqlalchemy-doc": ("#docs-body", ""),
    "qtbase5-doc-html": ("div.mainContent", ".sidebar"),
    "sbcl-doc": _TEXINFO,
    "swi-prolog-doc": ("body", ".navigate"),
    "tomcat10-docs": ("#content", ""),
    "zsh-doc": _TEXINFO,
}


def read_manuals(folder: Path) -> Iterator[Example]:
    """The packages are unpacked in `folder`. Those that it lacks are downloaded with `apt-get`."""
    for package, (root, furniture) in PACKAGES.items():
        paths = _pages_of(_unpacked(package, folder))
        count = 0
        for path in random.Random(0).sample(paths, len(paths)):
            html = path.read_bytes()
            page = page2md.convert(
                html,
                content="all",
                select=root,
                exclude=furniture or None,
                links=False,
                images=False,
            )
            if not page.warnings and len(page.markdown) > 200:
                name = f"{package}/{path.name}"
                yield Example("debian", name, package, "documentation", html, text=page.markdown)
                if (count := count + 1) == PAGES_EACH:
                    break


def _unpacked(package: str, folder: Path) -> Path:
    if not (folder / package).exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
        archive = max(folder.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg-deb", "-x", archive, folder / package], check=True)
    return folder / package


def _pages_of(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*.html"))
        if path.is_file()
        and path.stat().st_size in _SIZES
        and not any(word in str(path.relative_to(folder)) for word in _LISTINGS)
    ]
