"""Asks the forests about a window. They are its main cost, so plain cases are spared them."""

from typing import Final

from mypy_extensions import i64

from page2md.core.content.main.candidates import SHORTEST_PROSE, Candidate
from page2md.core.content.main.features import Features
from page2md.core.content.main.model import Model, chance_of
from page2md.core.content.main.stories import find_story
from page2md.core.content.main.survey import Survey
from page2md.core.markdown.blocks import HEADING

_MENU_GUESS: Final = -190  # a chance of 5%
_CLEAR: Final = 170  # of 93%


def score(survey: Survey, model: Model) -> i64:
    """Give each block its logit and its chance. Return the chance that the page is a manual's."""
    features = Features(survey)
    manual_chance = chance_of(model.manual.logit(features.describe_page()))
    candidates = survey.outline.candidates
    last: Candidate | None = None
    for index in range(i64(len(candidates))):
        candidate = candidates[index]
        if candidate.size == 0:
            continue
        if _is_plain_menu_item(candidate) and not survey.core.holds(index):
            candidate.logit = min(candidate.guess, i64(-_CLEAR))
        elif last is not None and _is_more_of_the_same(candidate, last):
            candidate.logit = last.logit
        else:
            candidate.logit = model.content.rough_logit(features.describe(index))
        candidate.chance = chance_of(candidate.logit)
        last = candidate
    survey.story = find_story(survey.outline, survey.title)
    return manual_chance


def _is_plain_menu_item(candidate: Candidate) -> bool:
    is_short = candidate.size < SHORTEST_PROSE or candidate.is_linked()
    bound = _MENU_GUESS if candidate.has_telling_words() else _MENU_GUESS // 2
    may_be_name = candidate.record != 0 or candidate.block.kind == HEADING
    return candidate.guess < bound and is_short and not may_be_name


def _is_more_of_the_same(candidate: Candidate, last: Candidate) -> bool:
    """Another paragraph of what is clearly the text, or another item of what clearly is not."""
    if candidate.container.path != last.container.path:
        return False
    if last.logit > _CLEAR:
        return candidate.guess > _CLEAR // 2 and candidate.link_share < 300
    return last.logit < -_CLEAR and candidate.guess < 0 and candidate.prose == 0
