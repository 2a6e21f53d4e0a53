"""The dialogs, banners and content blockers of the widespread consent tools."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.spans import starts_with
from page2md.core.base.word_table import WordTable, hash_span
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import attrs
from page2md.core.html.tag import Tag

# Only whole names that a tool gives its own elements: "cookie" alone may be a recipe, and
# "tag-klaro" a post about that tool.
_IDS: Final = """
    onetrust-consent-sdk onetrust-banner-sdk onetrust-pc-sdk
    CybotCookiebotDialog CybotCookiebotDialogBodyUnderlay CookiebotWidget
    usercentrics-root usercentrics-cmp-ui BorlabsCookieBox BorlabsCookieWidget
    cmplz-cookiebanner-container cmplz-manage-consent didomi-host qc-cmp2-container
    truste-consent-track consent_blackbar iubenda-cs-banner cookiescript_injected
    cookie-law-info-bar cookie-law-info-again cliSettingPopup
    moove_gdpr_cookie_info_bar moove_gdpr_cookie_modal cmpbox cmpwrapper
    axeptio_overlay tarteaucitronRoot termly-code-snippet-support hs-eu-cookie-confirmation
    shopify-pc__banner shopify-pc__prefs ccc-module ccc-notify cc-main cookiefirst-root
    cookie-information-template-wrapper global-cookie-message
"""
_CLASSES: Final = """
    optanon-alert-box-wrapper cookieconsent-optout-marketing uc-embedding-container
    BorlabsCookie brlbs-cmpnt-container cmplz-cookiebanner cmplz-blocked-content-notice
    rcb-content-blocker cky-consent-container cky-modal cky-btn-revisit-wrapper
    osano-cm-window cc-window fc-consent-root truste_box_overlay eu-cookie-compliance-banner
    govuk-cookie-banner cookie-notice-container klaro
"""

CONSENT_IDS: Final = tuple(_IDS.split())
CONSENT_CLASSES: Final = tuple(_CLASSES.split())
CONSENT_SELECTORS: Final[tuple[str, ...]] = (
    *[f"#{name}" for name in CONSENT_IDS],
    *[f".{name}" for name in CONSENT_CLASSES],
    '[id^="sp_message_container"]',  # Sourcepoint
    "[consent-skip-blocker][data-bg]",  # Real Cookie Banner, whose names are random
)

_ID_TABLE: Final = WordTable(dict.fromkeys(CONSENT_IDS, 1))
_CLASS_TABLE: Final = WordTable(dict.fromkeys(CONSENT_CLASSES, 1))
_RANDOM_ID_SIZE: Final = 36


def is_consent(tag: Tag, scanner: ClassScanner) -> bool:
    """Whether one of CONSENT_SELECTORS matches, in any letter case."""
    if tag.has(attrs.CLASS):
        scanner.start(tag.source, tag.value_start(attrs.CLASS), tag.value_end(attrs.CLASS))
        while scanner.next_name():
            if is_consent_class(scanner.name()):
                return True
    return has_consent_id(tag)


def is_consent_class(name: i64) -> bool:
    """Takes the hash of one whole class name, for a caller that scans the classes anyway."""
    return _CLASS_TABLE.get(name) != 0


def has_consent_id(tag: Tag) -> bool:
    if not tag.has(attrs.ID):
        return False
    data, start, end = tag.source, tag.value_start(attrs.ID), tag.value_end(attrs.ID)
    if _ID_TABLE.get(hash_span(data, start, end)):
        return True
    if end - start >= _RANDOM_ID_SIZE and tag.find(b"consent-skip-blocker") is not None:
        return True
    return starts_with(data, start, end, b"sp_message_container")
