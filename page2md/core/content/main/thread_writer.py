"""Writes posts alike: a line with the author, date and score, then the body, nested as replies are.

Everything else that a post has, such as an avatar, a rank, a signature or a button, goes.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import is_h1
from page2md.core.content.main.bylines import byline_of, name_shape_of
from page2md.core.content.main.candidates import LEAD_IN, SENTENCE, Candidate
from page2md.core.content.main.containers import Container
from page2md.core.content.main.model import CERTAIN, chance_of
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.posts import BY_CLASS, is_quoted, is_speech, signing_strength
from page2md.core.content.main.records import Record
from page2md.core.content.main.replies import Nesting, find_comments_on
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import HAS_DATE
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import tags
from page2md.core.markdown.blocks import HEADING, NOTE, Block, Frame

_DEEPEST_BODY: Final = 24  # elements between a block and the body that it is part of
_OPENING_REACH: Final = 8  # blocks between the first post's text and its signing
_LONGEST_BUTTON: Final = 30
_LONGEST_HINT: Final = 200  # such as `Log in to react`, under every post
_UNLIKELY: Final = 100
_TEXT_ELEMENTS: Final = (tags.P, tags.LI, tags.UL, tags.OL, tags.PRE)


@final
class ThreadWriter:
    """One object serves a page's windows in turn."""

    def __init__(self) -> None:
        self._serial: i64 = 0
        self._scanner: Final = ClassScanner()
        self._nesting: Final = Nesting()

    def write(self, survey: Survey, posts: list[Record]) -> None:
        outline, nesting = survey.outline, self._nesting
        candidates = outline.candidates
        comments = find_comments_on(outline, posts)
        for number, post in enumerate(posts):
            if comments[number]:
                for candidate in candidates[comments[number][0].first : post.end]:
                    candidate.verdict = verdicts.POST_TRIM
                post.end = comments[number][0].first
        parts = _parts_of(survey, posts)
        parts.update(_parts_of(survey, [each for own in comments for each in own]))
        for number, post in enumerate(posts):
            frame: Frame | None = None
            if any(each.is_kept() for each in candidates[post.first : post.end]):
                frame = nesting.frame_for(outline, posts, number)
                self._sign(candidates, post, parts[post][0], parts[post][1], frame)
            for each in comments[number]:
                self._sign(
                    candidates, each, parts[each][0], parts[each][1], nesting.quote_in(frame)
                )

    def write_opening(self, survey: Survey, end: i64) -> None:
        """Sign the first post, where it has markup of its own or nobody has replied."""
        outline = survey.outline
        candidates = outline.candidates
        start = max(survey.title, i64(0)) if survey.title < end else i64(0)
        spoken = [n for n in range(start, end) if candidates[n].is_kept() and candidates[n].prose]
        if not spoken:
            return
        group = outline.homes[spoken[0]]
        low, high = max(start - _OPENING_REACH, i64(0)), min(spoken[-1] + _OPENING_REACH, end)
        text = spoken[0]
        key = self._signing_in(candidates, max(group.first, start), min(group.end, high), text)
        while key < 0 and group.parent is not None and group.end <= end:
            group = group.parent
            key = self._signing_in(candidates, max(group.first, start), min(group.end, high), text)
        if key < 0:
            key = self._signing_in(candidates, max(group.first, low), start, text)
        if key < 0:
            return
        post = Record(key, None)
        post.first = min(key, max(group.first, start + 1 if start == survey.title else start))
        post.end = min(group.end, high)
        body = outline.homes[text]
        for index in range(max(post.first, key - _OPENING_REACH), post.end):
            candidate = candidates[index]
            is_beside = not body.holds(index) or key <= index < text
            is_date = candidate.numbers & HAS_DATE and not candidate.prose and index != survey.title
            if is_beside and is_date and index <= key + _OPENING_REACH:
                candidate.verdict = verdicts.POST_TRIM
        line = byline_of(candidates, post, -1)
        post.first = max(post.first, survey.title + 1) if start else post.first
        self._sign(candidates, post, line, None, None)

    def _signing_in(self, candidates: list[Candidate], first: i64, end: i64, text: i64) -> i64:
        """The likeliest, or -1. Below the text there are also signatures, and the site's links."""
        around = candidates[text].container.roles
        best: i64 = -1
        best_fit: i64 = 0
        for index in range(first, end):
            candidate = candidates[index]
            apart = roles.LANDMARKS | roles.SIGNATURE if index > text else roles.BANNER
            strength = signing_strength(candidate, self._scanner)
            if strength >= BY_CLASS and not candidate.container.roles & ~around & apart:
                fit = strength + (2 if index < text else 0)
                if fit > best_fit and candidate.ending != SENTENCE:
                    best, best_fit = index, fit
        return best

    def _sign(
        self,
        candidates: list[Candidate],
        post: Record,
        line: Block,
        body: Container | None,
        frame: Frame | None,
    ) -> None:
        kept = [each for each in candidates[post.first : post.end] if each.is_kept()]
        if kept and is_h1(kept[0].block):  # the thread's title, in its first post
            del kept[0]
        if not kept:
            return
        self._serial += 1
        line.frame = frame
        line.post = self._serial
        kept[0].lead_in = [line] if line.chars else []
        layout_frames = _frames_around(body or candidates[post.key].container)
        for candidate in kept:
            candidate.block.post = self._serial
            candidate.block.frame = _moved(candidate.block.frame, layout_frames, frame)


def _parts_of(survey: Survey, posts: list[Record]) -> dict[Record, tuple[Block, Container | None]]:
    """Settle posts that are alike, and return the byline of each and the element of its body."""
    candidates = survey.outline.candidates
    body_shape = _body_shape(candidates, posts)
    bodies = [_settle_parts(survey, post, body_shape) for post in posts]
    name_shape = name_shape_of(candidates, posts)
    return {
        post: (byline_of(candidates, post, name_shape), bodies[number])
        for number, post in enumerate(posts)
    }


def _body_shape(candidates: list[Candidate], posts: list[Record]) -> i64:
    """That of the innermost element which has nearly all the speech of the posts, and no name."""
    votes: dict[int, int] = {}
    depths: dict[int, int] = {}
    for post in posts:
        key = candidates[post.key].container
        weights = [_weight(each) for each in candidates[post.first : post.end]]
        total = sum(weights) + 1
        for offset, weight in enumerate(weights):
            container: Container | None = candidates[post.first + offset].container
            seen: set[int] = set()
            for _level in range(_DEEPEST_BODY if weight else 0):
                if container is None or key.is_inside(container):
                    break
                shape = container.shape
                if container.name not in _TEXT_ELEMENTS and shape not in seen:
                    seen.add(shape)
                    votes[shape] = votes.get(shape, 0) + 1000 * weight // total
                    depths.setdefault(shape, container.depth - key.depth)
                container = container.parent
    most = max(votes.values(), default=0)
    best: i64 = -1
    for shape, count in votes.items():
        if 10 * count >= 9 * most and (best < 0 or depths[shape] > depths[best]):
            best = shape
    return best if 3 * most > 1000 * len(posts) else -1


def _weight(candidate: Candidate) -> int:
    if not is_speech(candidate) or candidate.container.nearby_roles & roles.SIGNATURE:
        return 0
    chance = chance_of(candidate.logit) + 30
    return min(candidate.size, 400) * chance * chance


def _settle_parts(survey: Survey, post: Record, body_shape: i64) -> Container | None:
    """Keep a post's body whole, and of the rest only likely prose. Return the body's element."""
    candidates = survey.outline.candidates
    key = candidates[post.key].container
    bodies = [
        _body_around(each.container, key, body_shape) for each in candidates[post.first : post.end]
    ]
    # Where classes are all alike, the element of a date may have the body's shape too.
    present = {body for body in bodies if body is not None}
    spoken = {body for n, body in enumerate(bodies) if is_speech(candidates[post.first + n])}
    if len(present) > 1:
        bodies = [body if body in spoken else None for body in bodies]
    first_body = next((body for body in bodies if body is not None), None)
    # Two members may both say only `Thanks!`.
    longest: i64 = max([e.size for e in candidates[post.first : post.end] if is_speech(e)] + [0])
    text = _around_kept_prose(survey.outline, post) if first_body is None else None
    for index in range(post.first, post.end):
        candidate = candidates[index]
        body = bodies[index - post.first]
        is_repeated = survey.texts.count_like(index) > 1
        if candidate.container.nearby_roles & roles.SIGNATURE and body is not candidate.container:
            is_wanted = False
        elif body is not None:
            is_button = _is_button(candidate, body, survey.texts.count_like(index))
            is_wanted = not is_button and not _unfolds_quote(survey, index)
        elif first_body is None:
            is_own = candidate.is_kept() or candidate.size == longest
            is_apart = text is not None and not text.holds(index) and _may_be_notice(candidate)
            is_wanted = is_speech(candidate) and (is_own or not (is_repeated or is_apart))
        else:
            is_subject = 2 * candidate.title_words > candidate.words
            is_heading = candidate.block.kind == HEADING and candidate.words > 3 and not is_subject
            is_text = candidate.prose > 0 or (is_heading and not candidate.numbers & HAS_DATE)
            is_wanted = candidate.is_kept() and is_text and not is_repeated
        if index != survey.title:
            candidate.verdict = verdicts.POST if is_wanted else verdicts.POST_TRIM
    return first_body


def _around_kept_prose(outline: Outline, post: Record) -> Group | None:
    blocks = outline.candidates
    kept = [n for n in range(post.first, post.end) if blocks[n].prose and blocks[n].is_kept()]
    return outline.element_around(kept[0], kept[-1]) if kept else None


def _may_be_notice(candidate: Candidate) -> bool:
    """A short, unlikely line that is no comment, such as `Share a link to this answer`."""
    is_comment = candidate.container.roles & roles.COMMENTS != 0
    return candidate.chance < _UNLIKELY and candidate.prose == 0 and not is_comment


def _is_button(candidate: Candidate, body: Container, copies: i64) -> bool:
    """A short line that occurs just twice has been quoted, and `Tern said:` says from whom."""
    if is_quoted(candidate) and candidate.ending == LEAD_IN:
        return False
    is_styled = candidate.container.classed_depth > body.depth
    is_set_apart = (copies > 1 and candidate.is_linked()) or (copies > 2 and is_styled)
    longest = _LONGEST_HINT if copies > 3 and not is_quoted(candidate) else _LONGEST_BUTTON
    return is_set_apart and 0 < candidate.size < longest and candidate.logit < -100


def _unfolds_quote(survey: Survey, index: i64) -> bool:
    """A short line under a quote's text, in an element of its own, which recurs there."""
    candidates = survey.outline.candidates
    line, before = candidates[index], candidates[index - 1]
    copies = survey.texts.count_like(index)
    if not (0 < line.size < _LONGEST_BUTTON and is_quoted(line) and copies > 1):
        return False
    container = line.container
    is_own = container is not before.container and container.is_classed()
    is_own = is_own and container.name not in _TEXT_ELEMENTS
    is_said = is_speech(before) and before.block.frame is line.block.frame
    is_last = index + 1 == len(candidates) or not is_quoted(candidates[index + 1])
    return is_own and is_said and is_last and (copies > 2 or line.chance < CERTAIN // 2)


def _body_around(container: Container, key: Container, shape: i64) -> Container | None:
    found: Container | None = None
    ancestor: Container | None = container
    while ancestor is not None:
        if ancestor.shape == shape and not key.is_inside(ancestor):
            found = ancestor
        ancestor = ancestor.parent
    return found


def _frames_around(container: Container) -> i64:
    """How many list items and quotes a board uses only to lay out a post."""
    count: i64 = 0
    ancestor: Container | None = container
    while ancestor is not None:
        count += 1 if ancestor.name == tags.LI or ancestor.name == tags.BLOCKQUOTE else 0
        ancestor = ancestor.parent
    return count


def _moved(frame: Frame | None, dropped: i64, base: Frame | None) -> Frame | None:
    """A block's frames, less the outermost few, and set inside `base`."""
    inner: list[Frame] = []
    outer = frame
    while outer is not None and (outer.depth > dropped or outer.kind == NOTE):
        inner.append(outer)
        outer = outer.parent
    if inner and inner[-1].kind == NOTE:
        return frame
    for original in reversed(inner):
        base = Frame(original.kind, base, original.serial)
        base.list_serial, base.number = original.list_serial, original.number
        base.label = original.label
    return base
