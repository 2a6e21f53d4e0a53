"""What an element's name, role, class or id says that it is."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.word_table import WordTable
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag

NAVIGATION: Final = 1
FOOTER: Final = 1 << 1
ASIDE: Final = 1 << 2
DIALOG: Final = 1 << 3
BANNER: Final = 1 << 4  # a header outside any article, section or main
CLUTTER: Final = 1 << 5  # by a word of its class or id
COMMENTS: Final = 1 << 6
MAIN: Final = 1 << 7
ARTICLE: Final = 1 << 8
SECTION: Final = 1 << 9
FORM: Final = 1 << 10
FIGURE: Final = 1 << 11
CALL_OUT: Final = 1 << 12  # makes an aside or a footer part of the text
CONSENT: Final = 1 << 13
# The parts of records. They only help to tell the parts apart: a record is found by its shape.
POST: Final = 1 << 14
AUTHOR: Final = 1 << 15
DATE: Final = 1 << 16
VOTES: Final = 1 << 17
SIGNATURE: Final = 1 << 18
PRICE: Final = 1 << 19
RECIPE: Final = 1 << 20

LANDMARKS: Final = NAVIGATION | FOOTER | ASIDE | DIALOG | BANNER
FURNITURE: Final = LANDMARKS | CLUTTER | COMMENTS
NEVER_THE_PAGE: Final = LANDMARKS | CONSENT
_SECTIONING: Final = MAIN | ARTICLE | SECTION


def _by_word(groups: dict[int, str]) -> dict[str, int]:
    return {word: role for role, words in groups.items() for word in words.split()}


_BY_ELEMENT_NAME: Final = _by_word(
    {
        NAVIGATION: "nav search",
        FOOTER: "footer",
        ASIDE: "aside",
        DIALOG: "dialog",
        BANNER: "header",
        MAIN: "main",
        ARTICLE: "article",
        SECTION: "section",
        FORM: "form",
        FIGURE: "figure",
    }
)
_BY_ARIA_ROLE: Final = WordTable(
    _by_word(
        {
            NAVIGATION: "navigation search menu menubar toolbar",
            FOOTER: "contentinfo",
            ASIDE: "complementary",
            DIALOG: "dialog alertdialog",
            BANNER: "banner",
            MAIN: "main",
            ARTICLE: "article",
            CALL_OUT: "note doc-footnote doc-endnote doc-endnotes doc-tip doc-notice doc-example",
        }
    )
)
# Each is a whole class, id or itemprop, or one word of it.
BY_WORD: Final = WordTable(
    _by_word(
        {
            CLUTTER: """
                nav navbar navigation navbox navheader navfooter menu menubar topbar toolbar
                breadcrumb breadcrumbs crumbs sidebar footer masthead site-header pagination pager
                skip toc share sharing sharedaddy social related recommended recommendations
                trending popular newsletter subscribe subscription signup login
                ad ads advert adverts advertisement advertising adsbygoogle sponsor sponsored promo
                outbrain taboola copyright feedback
            """,
            DIALOG: """
                modal popup consent gdpr cookie-banner cookie-bar cookie-notice cookiebanner
                cookiebar cookieconsent
            """,
            COMMENTS: "comments commentlist comment-list disqus respond",
            CALL_OUT: """
                note notes admonition callout tip warning caution important footnote footnotes
                sidenote example starlight-aside
            """,
            POST: "comment reply answer message msg posting postbit",
            AUTHOR: "author user username userinfo poster nick nickname byline creator",
            DATE: "date time timestamp datetime postdate",
            VOTES: "vote votes score points upvotes upvotecount",
            SIGNATURE: "signature sig sign",
            PRICE: "price prices pricing preis prix precio prezzo",
            RECIPE: "ingredient ingredients recipeingredient zutaten ingredientes ingredienti",
        }
    )
)


def _element_table() -> vec[i64]:
    table = vec[i64]([0] * tags.COUNT)
    for name, role in _BY_ELEMENT_NAME.items():
        table[tags.BY_NAME[name]] = role
    return table


_BY_ELEMENT: Final = _element_table()


def declared_by(tag: Tag) -> i64:
    """The roles that an element has by its name and its `role`."""
    found = _BY_ELEMENT[tag.name] if tag.name < tags.COUNT else i64(0)
    return found | _BY_ARIA_ROLE.get(tag.keyword(attrs.ROLE)) if tag.has(attrs.ROLE) else found


def in_place(found: i64, name: i64, parent_name: i64, around: i64) -> i64:
    """Less the roles that do not hold there: an article's `header` is no banner."""
    if found & CALL_OUT:
        found &= ~(ASIDE | FOOTER)
    if name == tags.HEADER and around & _SECTIONING:
        found &= ~BANNER
    if name == tags.FOOTER and parent_name == tags.BLOCKQUOTE:
        found &= ~FOOTER
    return found
