"""The dialogs, banners and content blockers of the widespread consent tools."""

from typing import Final

# Only names that a tool gives its own elements: "cookie" alone may be a recipe.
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
