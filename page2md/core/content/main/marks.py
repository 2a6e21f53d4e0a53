"""What an element's name, role, class or id says that it is. Marks pass down to descendants."""

from typing import Final

from page2md.core.base.word_table import WordTable
from page2md.core.conventions.consent import CONSENT_CLASSES, CONSENT_IDS

NAVIGATION: Final = 1
FOOTER: Final = 2
ASIDE: Final = 4
DIALOG: Final = 8
BANNER: Final = 16  # a header outside any article, section or main
CLUTTER: Final = 32  # by a word of its class or id
COMMENTS: Final = 64
LANDMARKS: Final = NAVIGATION | FOOTER | ASIDE | DIALOG | BANNER
FURNITURE: Final = LANDMARKS | CLUTTER | COMMENTS
MAIN: Final = 128
ARTICLE: Final = 256
SECTION: Final = 512
FORM: Final = 1024
FIGURE: Final = 2048
CALL_OUT: Final = 4096  # makes an aside or a footer part of the text
CONSENT: Final = 8192


def _marking(groups: dict[int, str]) -> dict[str, int]:
    return {word: mark for mark, words in groups.items() for word in words.split()}


BY_ELEMENT: Final = _marking(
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
BY_ROLE: Final = WordTable(
    _marking(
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
# Each is a whole class or id, or one word of it.
BY_NAME: Final = WordTable(
    _marking(
        {
            CLUTTER: """
                nav navbar navigation navbox menu menubar topbar toolbar breadcrumb breadcrumbs
                crumbs sidebar footer masthead site-header pagination pager skip toc
                share sharing sharedaddy social related recommended recommendations trending
                popular newsletter subscribe subscription signup login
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
            CONSENT: " ".join([*CONSENT_IDS, *CONSENT_CLASSES]),
        }
    )
)
