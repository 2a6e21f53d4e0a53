"""Writes posts alike: a line with the author, date and score, then the body, nested as replies are.

Everything else that a post has, such as an avatar, a rank, a signature or a button, goes.
"""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import text_of
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.containers import Container
from page2md.core.content.main.model import chance_of
from page2md.core.content.main.outline import Outline
from page2md.core.content.main.posts import BY_CLASS, is_speech, links_to_profile, signing_strength
from page2md.core.content.main.records import Record
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import HAS_CLOCK, HAS_DATE
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import tags
from page2md.core.markdown.blocks import NOTE, QUOTE, Block, Frame
from page2md.core.markdown.inline.text import byline_block

_DEEPEST_REPLY: Final = 12  # each level lengthens every line
_LONGEST_NAME: Final = 48
_TEXT_ELEMENTS: Final = (tags.P, tags.LI, tags.UL, tags.OL, tags.PRE)
_SEPARATORS: Final = " ,:;|·•»›–—-"
_NUMBER: Final = re.compile(r"[-+−]?\d[\d.,]*k?")
_POST_NUMBER: Final = re.compile(r"#\s?\d+|(?<=\d\d[ap]m) \d+$")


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
        for post in posts:
            body = _settle_parts(survey, post, body_shape)
            self._sign(candidates, post, body, self._frame_for(survey.outline, post))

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
            self._sign(candidates, post, None, None)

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
        self, candidates: list[Candidate], post: Record, body: Container | None, frame: Frame | None
    ) -> None:
        line = self._byline(candidates, post)
        kept = [each for each in candidates[post.first : post.end] if each.is_kept()]
        if not kept:
            return
        self._serial += 1
        line.frame = frame
        line.post = self._serial
        kept[0].lead_in = line
        layout_frames = _frames_around(body or candidates[post.key].container)
        for candidate in kept:
            candidate.block.post = self._serial
            candidate.block.frame = _moved(candidate.block.frame, layout_frames, frame)

    def _byline(self, candidates: list[Candidate], post: Record) -> Block:
        key = candidates[post.key]
        key.verdict = verdicts.IN_BYLINE
        name, details = self._name_in(key)
        if not key.numbers & HAS_DATE:
            details = [_take_date(candidates, post)]
        elif not name:
            name = _name_repeated(candidates, post) or _take_name_before(candidates, post)
            details = [details[0].partition(name)[2] if name and name in details[0] else details[0]]
        details.append(_take_score(candidates, post))
        parts = [_POST_NUMBER.sub("", part).strip(_SEPARATORS) for part in details]
        rest = "".join([f" · {' '.join(part.split())}" for part in parts if part])
        return byline_block(name, rest if name else rest[3:])

    def _name_in(self, key: Candidate) -> tuple[str, list[str]]:
        """The author's name, and what else the block says. No name if it cannot be told apart."""
        block = key.block
        text = block.text
        start, end = block.first_link_start, block.first_link_end
        opens_with_link = start == 0 and 0 < end < len(text) and not _has_digit(text[:end])
        if opens_with_link or links_to_profile(block, self._scanner):
            before = _decoded(text[:start]) if _has_digit(text[:start]) else ""
            before = before.strip().removesuffix(" by")
            return _decoded(text[start:end]).strip(), [_decoded(text[end:]), before]
        if key.numbers & HAS_DATE:
            return "", [text_of(block)]
        return _decoded(text).strip().partition("\n")[0].strip(_SEPARATORS), []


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
            while weight and container is not None and not key.is_inside(container):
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
    first_body: Container | None = None
    for body in bodies:
        first_body = first_body or body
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
            is_wanted = candidate.is_kept() and candidate.prose > 0 and not is_repeated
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


def _take_date(candidates: list[Candidate], post: Record) -> str:
    """The date of the post, and not that on which its author joined or it was edited."""
    best: Candidate | None = None
    best_fit: i64 = 0
    for index in range(post.first, post.end):
        candidate = candidates[index]
        container = candidate.container
        if candidate.numbers & HAS_DATE and not candidate.is_kept() and index != post.key:
            fit = 1000 - abs(index - post.key) - candidate.size // 8
            fit += 200 if candidate.block.has_time or candidate.numbers & HAS_CLOCK else 0
            fit += 50 if container.nearby_roles & roles.DATE else 0
            fit -= 300 if container.name == tags.DD else 0
            fit -= 60 if container.roles & ~_common_roles(candidates, post) & roles.AUTHOR else 0
            if fit > best_fit:
                best, best_fit = candidate, fit
    if best is None:
        return ""
    best.verdict = verdicts.IN_BYLINE
    return text_of(best.block)


def _common_roles(candidates: list[Candidate], post: Record) -> i64:
    return candidates[post.first].container.roles & candidates[post.end - 1].container.roles


def _name_repeated(candidates: list[Candidate], post: Record) -> str:
    """In `by Ann » 3 May`, the name is the part that the post also shows by itself."""
    line = candidates[post.key].block.text
    for candidate in candidates[post.first : post.end]:
        if _is_label(candidate) and candidate.block.text in line:
            return text_of(candidate.block)
    return ""


def _take_name_before(candidates: list[Candidate], post: Record) -> str:
    """Where only the date could be recognised, the name is the short line before it."""
    if candidates[post.key].container.own_roles & roles.AUTHOR:
        return ""
    for index in range(post.key - 1, max(post.first, post.key - 4) - 1, -1):
        if _is_label(candidates[index]):
            candidates[index].verdict = verdicts.IN_BYLINE
            return text_of(candidates[index].block)
    return ""


def _is_label(candidate: Candidate) -> bool:
    if not 1 < candidate.size <= _LONGEST_NAME or candidate.is_kept():
        return False
    return not candidate.numbers & HAS_DATE and not _NUMBER.fullmatch(text_of(candidate.block))


def _take_score(candidates: list[Candidate], post: Record) -> str:
    for candidate in candidates[post.first : post.end]:
        if candidate.container.nearby_roles & roles.VOTES and candidate.size <= 8:
            text = text_of(candidate.block)
            if _NUMBER.fullmatch(text):
                candidate.verdict = verdicts.IN_BYLINE
                return f"score {text}"
    return ""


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


def _has_digit(text: bytes) -> bool:
    return re.search(rb"\d", text) is not None


def _decoded(text: bytes) -> str:
    return text.decode(errors="ignore")
