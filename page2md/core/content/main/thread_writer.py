"""Writes posts alike: a line with the author, date and score, then the body, nested as replies are.

Everything else that a post has, such as an avatar, a rank, a signature or a button, goes.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.main.bylines import byline_of, name_shape_of
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.containers import Container
from page2md.core.content.main.model import chance_of
from page2md.core.content.main.outline import Outline
from page2md.core.content.main.posts import BY_CLASS, is_speech, signing_strength
from page2md.core.content.main.records import Record
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import HAS_DATE
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import tags
from page2md.core.markdown.blocks import HEADING, NOTE, QUOTE, Block, Frame

_DEEPEST_REPLY: Final = 12  # each level lengthens every line
_DEEPEST_BODY: Final = 24  # elements between a block and the body that it is part of
_TEXT_ELEMENTS: Final = (tags.P, tags.LI, tags.UL, tags.OL, tags.PRE)


@final
class ThreadWriter:
    """One object serves a page's windows in turn."""

    def __init__(self) -> None:
        self._serial: i64 = 0
        self._scanner: Final = ClassScanner()
        # The posts that the next may answer: how deep each one's name is, and what holds replies.
        self._open: Final[list[tuple[int, Container]]] = []
        self._reply_frames: Final[list[Frame]] = []

    def write(self, survey: Survey, posts: list[Record]) -> None:
        candidates = survey.outline.candidates
        body_shape = _body_shape(candidates, posts)
        bodies = [_settle_parts(survey, post, body_shape) for post in posts]
        name_shape = name_shape_of(candidates, posts)
        for number, post in enumerate(posts):
            line = byline_of(candidates, post, name_shape)
            self._sign(
                candidates, post, line, bodies[number], self._frame_for(survey.outline, post)
            )

    def write_opening(self, survey: Survey, end: i64) -> None:
        """Sign the question above the replies, which some boards set in markup of its own."""
        outline = survey.outline
        candidates = outline.candidates
        start = max(survey.title, i64(0)) if survey.title < end else i64(0)
        spoken = [n for n in range(start, end) if candidates[n].is_kept() and candidates[n].prose]
        if not spoken:
            return
        group = outline.homes[spoken[0]]
        key = self._signing_in(candidates, max(group.first, start), min(group.end, end))
        while key < 0 and group.parent is not None and group.end <= end:
            group = group.parent
            key = self._signing_in(candidates, max(group.first, start), min(group.end, end))
        if key < 0:
            return
        post = Record(key, None)
        post.first = max(group.first, start + 1 if start == survey.title else start)
        post.end = min(group.end, end)
        if post.first <= key:
            for index in range(post.first, post.end):
                if candidates[index].numbers & HAS_DATE and not candidates[index].prose:
                    candidates[index].verdict = verdicts.POST_TRIM
            self._sign(candidates, post, byline_of(candidates, post, -1), None, None)

    def _signing_in(self, candidates: list[Candidate], first: i64, end: i64) -> i64:
        best: i64 = -1
        best_strength: i64 = BY_CLASS - 1
        for index in range(first, end):
            strength = signing_strength(candidates[index], self._scanner)
            if strength > best_strength:
                best, best_strength = index, strength
        return best

    def _frame_for(self, outline: Outline, post: Record) -> Frame | None:
        """A reply lies deeper than the post that it answers, in the element around that post."""
        container = outline.candidates[post.key].container
        stack = self._open
        while stack and not (stack[-1][0] < container.depth and container.is_inside(stack[-1][1])):
            stack.pop()
        depth = min(len(stack), _DEEPEST_REPLY)
        around = outline.homes[post.key] if post.group is None else post.group.parent
        if around is not None and around.first == post.first and len(stack) < _DEEPEST_REPLY:
            stack.append((container.depth, around.container))
        frames = self._reply_frames
        del frames[max(depth - 1, 0) :]
        while len(frames) < depth:
            self._serial += 1
            frames.append(Frame(QUOTE, frames[-1] if frames else None, -self._serial))
        return frames[-1] if frames else None

    def _sign(
        self,
        candidates: list[Candidate],
        post: Record,
        line: Block,
        body: Container | None,
        frame: Frame | None,
    ) -> None:
        kept = [each for each in candidates[post.first : post.end] if each.is_kept()]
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
    for index in range(post.first, post.end):
        candidate = candidates[index]
        body = bodies[index - post.first]
        is_repeated = survey.texts.count_like(index) > 1
        if candidate.container.nearby_roles & roles.SIGNATURE and body is not candidate.container:
            is_wanted = False
        elif body is not None:
            is_wanted = not (is_repeated and _is_button(candidate, body))
        elif first_body is None:
            is_wanted = is_speech(candidate) and (candidate.is_kept() or not is_repeated)
        else:
            is_subject = 2 * candidate.title_words > candidate.words
            is_heading = candidate.block.kind == HEADING and candidate.words > 3 and not is_subject
            is_text = candidate.prose > 0 or (is_heading and not candidate.numbers & HAS_DATE)
            is_wanted = candidate.is_kept() and is_text and not is_repeated
        if index != survey.title:
            candidate.verdict = verdicts.POST if is_wanted else verdicts.POST_TRIM
    return first_body


def _is_button(candidate: Candidate, body: Container) -> bool:
    is_set_apart = candidate.is_linked() or candidate.container.classed_depth > body.depth
    return is_set_apart and 0 < candidate.size < 30 and candidate.logit < -100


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
