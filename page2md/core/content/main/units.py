"""Mends what is never split, and keeps one story with its title once."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import ARIA_HIDDEN, is_h1
from page2md.core.content.main.candidates import SENTENCE, Candidate
from page2md.core.content.main.furniture import is_paging
from page2md.core.content.main.labelling import is_in_record
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.survey import Survey
from page2md.core.html import tags
from page2md.core.markdown.blocks import CODE, HEADING, RULE

_FEWEST_COPIES: Final = 3  # paragraphs in a row; fewer may be meant, as a warning or an answer is
_NAME_REACH: Final = 6  # blocks, such as a date and an author, from a name to its text
_SHORTEST_HEADLINE: Final = 24
_LARGEST_CARD: Final = 40  # blocks


def join_units(survey: Survey, region: Group) -> None:
    """A term stays with its definition, and a heading with what it heads."""
    candidates = survey.outline.candidates
    following: i64 = -1  # the next block with text
    next_kept: i64 = len(candidates)
    next_picture = next_kept
    next_prose: i64 = -1  # that is kept, with no heading before it
    for index in range(i64(len(candidates)) - 1, -1, -1):
        candidate = candidates[index]
        if candidate.size == 0:
            is_picture = candidate.block.images > 0 and candidate.is_kept()
            next_picture = index if is_picture else next_picture
            continue
        verdict, is_heading = candidate.verdict, candidate.block.kind == HEADING
        if verdict == verdicts.OUTSIDE or verdict == verdicts.FURNITURE:
            leads = (is_heading or candidate.block.keeps_with_next) and next_kept == following
            if leads and _belongs_with(survey.outline, index, following, region):
                candidate.verdict = verdicts.UNIT
            elif (is_heading or next_kept == next_prose) and _names(survey, index, next_prose):
                candidate.verdict = verdicts.CARD
        elif is_heading and (verdict == verdicts.REGION or verdict == verdicts.SCORE):
            is_empty = _heads_nothing_kept(survey, index, min(next_kept, next_picture))
            if is_empty and not _names(survey, index, next_prose):
                candidate.verdict = verdicts.EMPTY_HEADING
            elif next_kept > following >= 0 and _is_only_text(survey.outline, index, following):
                candidates[following].verdict = verdicts.UNIT
        elif candidate.prose and next_kept > following >= 0 and verdict == verdicts.REGION:
            _keep_what_follows_colon(survey.outline, index, following)
        following = index
        if candidate.is_kept():
            next_kept = index
            next_prose = index if candidate.prose else next_prose
        if is_heading:
            next_prose = -1


def _names(survey: Survey, index: i64, blurb: i64) -> bool:
    """Whether a heading or a link opens one of some repeated records, whose text is kept."""
    if not index < blurb <= index + _NAME_REACH or survey.paths.count_like(index) < 2:
        return False
    candidates, paths = survey.outline.candidates, survey.paths.kinds
    name = candidates[index]
    is_headline = name.is_linked() and name.block.links == 1 and name.size >= _SHORTEST_HEADLINE
    if not (name.block.kind == HEADING or is_headline) or survey.texts.count_like(index) > 2:
        return False
    record = survey.outline.homes[index]
    while not record.holds(blurb) and record.parent is not None:
        record = record.parent
    is_element = record.parent is not None and record.parent.container is not record.container
    if not is_element or record.end - record.first > _LARGEST_CARD:
        return False
    for other in range(record.first, record.end):
        is_text_before = other < index and candidates[other].prose and candidates[other].is_kept()
        if is_text_before or (other != index and paths[other] == paths[index]):
            return False
    return name.container.furniture_depth <= record.container.depth


def _keep_what_follows_colon(outline: Outline, lead_in: i64, following: i64) -> None:
    """A sentence that ends in a colon announces the list or the block after it."""
    candidates, home = outline.candidates, outline.homes[following]
    if not candidates[lead_in].block.text.endswith(b":"):
        return
    end = home.end if home.is_unit and home.first > lead_in else following + 1
    for candidate in candidates[following:end]:
        is_apart = (
            candidate.container.furniture_depth > candidates[lead_in].container.furniture_depth
        )
        is_structure = candidate.block.frame is not None or candidate.block.kind > HEADING
        if candidate.verdict == verdicts.FURNITURE and is_structure and not is_apart:
            candidate.verdict = verdicts.UNIT


def _is_only_text(outline: Outline, heading: i64, following: i64) -> bool:
    """Whether a dropped paragraph is what a heading that stays is there for, such as its answer."""
    text, home = outline.candidates[following], outline.homes[heading]
    is_plain = text.prose > 0 and text.container.furniture_depth <= home.container.depth
    return is_plain and text.verdict == verdicts.FURNITURE and home.holds(following)


def _belongs_with(outline: Outline, index: i64, following: i64, region: Group) -> bool:
    candidate, home = outline.candidates[index], outline.homes[index]
    is_teaser = candidate.block.kind == HEADING and candidate.is_linked() and candidate.logit < 0
    is_apart = candidate.container.furniture_depth > home.container.depth
    is_near = home.holds(following) and (region.holds(index) or home.first == index)
    return is_near and not is_teaser and not is_apart


def _heads_nothing_kept(survey: Survey, index: i64, next_kept: i64) -> bool:
    """A heading that heads nothing at all, or is long, is a subtitle or a name, and may stay."""
    candidates = survey.outline.candidates
    level = candidates[index].block.level
    home = survey.outline.homes[index]
    end = index + 1
    while end < next_kept and end < home.end and not _ends_section(candidates[end], level):
        end += 1
    if candidates[index].prose or is_in_record(survey, index):
        return False
    if end == index + 1:
        is_last = end == len(candidates) or candidates[end].block.kind != HEADING
        return next_kept == len(candidates) and not candidates[index].is_linked() and is_last
    if end == next_kept and end < len(candidates):
        return _ends_section(candidates[end], level) or (end == home.end and home.first == index)
    return True


def _ends_section(candidate: Candidate, level: i64) -> bool:
    return candidate.block.kind == HEADING and candidate.block.level <= level


def keep_ingredients(outline: Outline, region: Group) -> None:
    """A recipe's ingredients often stand in a column of their own, beside the method."""
    around = region.parent or region
    for index in range(around.first, around.end):
        candidate = outline.candidates[index]
        is_ingredient = candidate.container.roles & roles.RECIPE != 0 and candidate.size > 0
        is_apart = candidate.container.roles & (roles.NAVIGATION | roles.FORM) != 0
        if is_ingredient and not is_apart and not candidate.is_kept() and not candidate.is_linked():
            candidate.verdict = verdicts.UNIT


def drop_next_stories(survey: Survey) -> None:
    """An article with an `h1` of its own, set like the page's and after it, is another story."""
    outline = survey.outline
    candidates = outline.candidates
    title = candidates[survey.title]
    if not is_h1(title.block) or 2 * title.title_words <= title.words:
        return
    done = survey.title + 1
    for index in range(done, i64(len(candidates))):
        other = candidates[index]
        is_twin = is_h1(other.block) and other.container.shape == title.container.shape
        if index < done or not is_twin or other.fingerprint == title.fingerprint:
            continue
        story = outline.homes[index]
        is_article = story.container.own_roles & roles.ARTICLE != 0
        while story.parent is not None and not story.parent.holds(survey.title):
            story = story.parent
            is_article = is_article or story.container.own_roles & roles.ARTICLE != 0
        if is_article and not story.holds(survey.title):
            done = story.end
            for position in range(story.first, story.end):
                candidates[position].verdict = verdicts.NEXT_STORY


def drop_notices(survey: Survey) -> None:
    """What a board sets above a thread's title, such as a welcome, is no part of the thread."""
    candidates = survey.outline.candidates
    title = candidates[survey.title]
    if 2 * title.title_words > title.words and survey.posts and survey.title < survey.posts[0].end:
        for candidate in candidates[: min(survey.title, survey.posts[0].first)]:
            if candidate.verdict == verdicts.REGION or candidate.verdict == verdicts.SCORE:
                candidate.verdict = verdicts.OUTSIDE


def keep_header(survey: Survey) -> None:
    """The summary and the picture in an article's own `header` belong to its title."""
    candidates = survey.outline.candidates
    header = survey.outline.homes[survey.title]
    if header.container.name != tags.HEADER or header.container.roles & roles.LANDMARKS:
        return
    for index in range(survey.title + 1, header.end):
        candidate = candidates[index]
        container = candidate.container
        is_summary = index == survey.title + 1 and candidate.ending == SENTENCE
        is_wanted = (is_summary and not candidate.link_share) or container.roles & roles.FIGURE != 0
        if is_wanted and container.furniture_depth < header.container.depth:
            candidate.verdict = verdicts.UNIT


def drop_second_layout(survey: Survey) -> None:
    """Drop a run of prose that the page repeats elsewhere, as for another size of screen."""
    outline = survey.outline
    candidates = outline.candidates
    first_kept = zeros(len(candidates) + 1)  # for each text, one more than the index of a block
    run: list[Candidate] = []
    for index in range(i64(len(candidates))):
        candidate = candidates[index]
        if candidate.size == 0 or not candidate.is_kept():
            continue
        text = survey.texts.kinds[index]
        original = first_kept[text] - 1
        if original < 0:
            first_kept[text] = index + 1
        elif original == index - 1 and _is_twin(candidates[original], candidate):
            candidate.verdict = verdicts.COPY
        elif candidates[original].block.text == candidate.block.text and (
            outline.homes[original].container is not outline.homes[index].container
        ):
            run.append(candidate)
            continue
        if run:
            _drop_run(run)
    _drop_run(run)


def _is_twin(first: Candidate, second: Candidate) -> bool:
    """The same sentence twice running, in elements with classes to show one or the other."""
    container = second.container
    is_styled = container.classed_depth == container.depth and second.block.kind != CODE
    return is_styled and second.prose > 0 and first.block.text == second.block.text


def _drop_run(copies: list[Candidate]) -> None:
    texts = {each.fingerprint for each in copies if each.prose and not each.record}
    if len(texts) >= _FEWEST_COPIES:
        for candidate in copies:
            candidate.verdict = verdicts.COPY
    copies.clear()


def drop_strays(survey: Survey) -> None:
    """Drop the copies that screen readers are spared, and rules and pictures with no text near."""
    candidates = survey.outline.candidates
    last_text: i64 = -1
    for index in range(i64(len(candidates)) - 1, -1, -1):
        candidate = candidates[index]
        if not candidate.is_kept():
            continue
        if candidate.container.regions & ARIA_HIDDEN and _is_copy(survey, index):
            candidate.verdict = verdicts.COPY
        elif is_paging(candidate) or (last_text < 0 and _leads_nowhere(candidates, index)):
            candidate.verdict = verdicts.FURNITURE
        elif candidate.size:
            last_text = index


def _leads_nowhere(candidates: list[Candidate], last: i64) -> bool:
    """A rule, or a label such as `Related:` whose links went."""
    candidate = candidates[last]
    if candidate.prose or last + 1 == len(candidates) or candidates[last + 1].is_kept():
        return candidate.block.kind == RULE
    is_label = candidate.verdict == verdicts.REGION and candidate.block.text.endswith(b":")
    return is_label or candidate.block.kind == RULE


def _is_copy(survey: Survey, index: i64) -> bool:
    """Whether a block that is read out has its text, as the paragraph of a pull quote does."""
    candidates = survey.outline.candidates
    text = candidates[index].block.text.strip(b' "').removeprefix("“".encode())
    text = text.removesuffix("”".encode())
    for other in range(max(index - 64, i64(0)), min(index + 64, i64(len(candidates)))):
        original = candidates[other]
        is_read_out = not original.container.regions & ARIA_HIDDEN
        if is_read_out and original.is_kept() and text in original.block.text:
            return len(text) > 0
    return False


def keep_title(survey: Survey) -> None:
    """Keep it once: many pages have one copy for wide screens and one for narrow."""
    candidates = survey.outline.candidates
    title = candidates[survey.title]
    is_logo = title.container.roles & roles.LANDMARKS != 0 and title.link_share > 0
    if is_logo or not is_h1(title.block) or survey.outline.whole.kept_size == 0:
        return
    is_in_sidebar = title.container.furniture_depth > 0 and not title.is_kept()
    if is_in_sidebar and any(_is_other_h1(each, title) for each in candidates):
        return
    for candidate in candidates:
        if is_h1(candidate.block) and candidate.block.text == title.block.text:
            candidate.verdict = verdicts.TITLE if candidate is title else verdicts.COPY


def _is_other_h1(candidate: Candidate, title: Candidate) -> bool:
    return (
        is_h1(candidate.block) and candidate.is_kept() and candidate.block.text != title.block.text
    )
