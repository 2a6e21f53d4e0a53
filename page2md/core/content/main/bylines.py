"""The first line of a post: its author, date and score, from wherever the page shows them."""

import re
from typing import Final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import text_of
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.posts import links_to_profile
from page2md.core.content.main.records import Record
from page2md.core.content.main.words import HAS_CLOCK, HAS_DATE, HAS_DIGITS
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import tags
from page2md.core.markdown.blocks import DEFINITION, HEADING, TERM, Block
from page2md.core.markdown.inline.text import byline_block

_LONGEST_NAME: Final = 40
_LONGEST_LINE: Final = 140
_MARKED: Final = 9  # the fit of a name that a class, a link or its type sets apart
_SEPARATORS: Final = " ,:;|·•»›–—-\n"
_NUMBER: Final = re.compile(r"[-+−]?\d[\d.,]*k?")
_COUNT: Final = re.compile(r"[#\d][\d.,]*k?(?: |$)|[^:：]*[:：] ?\d")  # `3.4k posts`, `Posts: 40`
_POST_NUMBER: Final = re.compile(
    r"(?:Post )?#\s?\d+(?: of \d+)?|(?:(?<=\d\d[ap]m)|(?<=\d:\d\d)) \d{1,3}$"
)
_NAME: Final = re.compile(r"\s*(by )?(\w[\w.-]*)")
_ACTIONS: Final = re.compile(r"(?:\|[^\d|]++)++$")  # `| parent | next`


def name_shape_of(candidates: list[Candidate], posts: list[Record]) -> i64:
    """That of the part which is most like a name: short, in each post, and differing among them."""
    scanner = ClassScanner()
    fits: dict[int, int] = {}
    texts: dict[int, set[bytes]] = {}
    for post in posts:
        seen: set[int] = set()
        for candidate in candidates[post.first : post.end]:
            shape = candidate.container.shape
            fit = 0 if shape in seen else _fit_as_name(candidate, scanner)
            if fit > 0:
                fits[shape] = fits.get(shape, 0) + fit - min(len(seen), 3)
                texts.setdefault(shape, set()).add(candidate.block.text)
                seen.add(shape)
    best: i64 = -1
    best_fit = 0
    for shape, total in fits.items():
        is_button = len(texts[shape]) == 1 and len(posts) > 1 and total < _MARKED * len(posts)
        fit = 0 if is_button else total * (3 if len(texts[shape]) > 1 else 2)
        if fit > best_fit:
            best, best_fit = shape, fit
    return best


def byline_of(candidates: list[Candidate], post: Record, name_shape: i64) -> Block:
    """The blocks that it is made from get their verdict."""
    scanner = ClassScanner()
    index = _name_index(candidates, post, name_shape, scanner)
    signing = candidates[index]
    signing.verdict = verdicts.IN_BYLINE
    name, details = _name_in(signing, scanner)
    if signing.block.links > 1:
        details = [_ACTIONS.sub("", part) for part in details]
    if not signing.numbers & HAS_DATE or _has_better_date(candidates, post, signing):
        date = _take_date(candidates, post, index)
        details = [date.partition(name)[2] if name and name in date else date]
    details.append(_take_score(candidates, post))
    parts = [_POST_NUMBER.sub("", part).strip(_SEPARATORS) for part in details]
    rest = "".join([f" · {_said_once(part)}" for part in parts if part])
    return byline_block(name, rest if name else rest[3:])


def _said_once(text: str) -> str:
    """A board may have one date for wide screens, and the same for narrow ones."""
    words = text.split()
    half = len(words) // 2
    return " ".join(words[:half] if half > 1 and words[:half] == words[half:] else words)


def _fit_as_name(candidate: Candidate, scanner: ClassScanner) -> int:
    block, container = candidate.block, candidate.container
    if candidate.is_kept() or not 1 < candidate.size <= _LONGEST_LINE or block.kind > DEFINITION:
        return 0
    is_marked = container.nearby_roles & roles.AUTHOR != 0
    linked = _decoded(block.text[block.first_link_start : block.first_link_end]).strip()
    if len(linked) > 1 and not _COUNT.match(linked) and links_to_profile(block, scanner):
        return 24 if is_marked else 20
    line = _bold_lead(block)
    if candidate.numbers & HAS_DATE and not line:
        return 9 if container.own_roles & roles.AUTHOR else 0
    line = line or text_of(block)
    if len(line) > _LONGEST_NAME or _COUNT.match(line) or len(line.split()) > 4:
        return 0
    is_prominent = block.kind == HEADING or block.kind == TERM or block.strong_chars > 0
    return 6 + (6 if is_marked else 0) + (4 if is_prominent else 0) + (1 if block.links else 0)


def _name_index(
    candidates: list[Candidate], post: Record, name_shape: i64, scanner: ClassScanner
) -> i64:
    key = candidates[post.key]
    is_bare_date = key.numbers & HAS_DATE != 0 and not key.block.links
    if name_shape < 0 or (key.container.shape == name_shape and not is_bare_date):
        return post.key
    best = post.key
    best_fit = 0
    for index in range(post.first, post.end):
        fit = _fit_as_name(candidates[index], scanner)
        if fit and candidates[index].container.shape == name_shape:
            # Of two signings, as of an editor and the author, the key block is in the right one.
            fit = 1000 - abs(index - post.key) if candidates[post.first].is_kept() else 1000
        if fit > best_fit:
            best, best_fit = index, fit
    return best


def _name_in(signing: Candidate, scanner: ClassScanner) -> tuple[str, list[str]]:
    """The author's name, and what else the block says. No name if it cannot be told apart."""
    block = signing.block
    start, end = block.first_link_start, block.first_link_end
    before, linked = _decoded(block.text[:start]).strip(), _decoded(block.text[start:end]).strip()
    after = _decoded(block.text[end:])
    is_profile = links_to_profile(block, scanner)
    # The first link may be a toggle such as `[-]`, or the subject of the post.
    named = _NAME.match(after) if linked and not is_profile else None
    if named is not None and (named[1] or not any(char.isalnum() for char in linked)):
        return named[2], [after[named.end() :]]
    has_digit = re.search(r"\d", linked) is not None
    if len(linked) > 1 and (is_profile or not (before or has_digit)):
        score = before.removesuffix(" by") if re.search(r"\d", before) else ""
        return linked, [after.replace(f"({linked})", ""), score]
    text, bold = text_of(block), _bold_lead(block)
    if bold:
        return bold.strip(_SEPARATORS), [text[len(bold) :]]
    return ("", [text]) if signing.numbers & HAS_DATE else (text.strip(_SEPARATORS), [])


def _bold_lead(block: Block) -> str:
    """The bold words that a line opens with, if more follows. A date in bold is no name."""
    if not block.markdown.startswith(b"**") or block.strong_chars >= block.chars:
        return ""
    text = text_of(block)
    end = text.find(" ", block.strong_chars)
    return "" if end < 0 or text[0].isdigit() else text[:end]


def _has_better_date(candidates: list[Candidate], post: Record, signing: Candidate) -> bool:
    """The date beside a name may be that on which its owner joined."""
    return not signing.numbers & HAS_CLOCK and (
        _has_labels(signing) or candidates[post.key].numbers & HAS_CLOCK != 0
    )


def _has_labels(candidate: Candidate) -> bool:
    """As `Posts: 116 Joined: Feb 2019` has."""
    return candidate.block.text.count(b": ") > 1


def _take_date(candidates: list[Candidate], post: Record, name_index: i64) -> str:
    """The date of the post, and not that on which its author joined or it was edited."""
    around = candidates[post.first].container.roles & candidates[post.end - 1].container.roles
    best: Candidate | None = None
    best_fit: i64 = 0
    for index in range(post.first, post.end):
        candidate = candidates[index]
        container = candidate.container
        if candidate.numbers & HAS_DATE and not candidate.is_kept() and index != name_index:
            fit = 1000 - abs(index - name_index) - candidate.size // 8
            fit += 200 if candidate.block.has_time or candidate.numbers & HAS_CLOCK else 0
            fit += 50 if container.nearby_roles & roles.DATE else 0
            fit -= 300 if container.name == tags.DD or not candidate.numbers & HAS_DIGITS else 0
            fit -= 400 if _has_labels(candidate) else 0
            fit -= 60 if container.roles & ~around & roles.AUTHOR else 0
            if fit > best_fit:
                best, best_fit = candidate, fit
    if best is None:
        return ""
    best.verdict = verdicts.IN_BYLINE
    return text_of(best.block)


def _take_score(candidates: list[Candidate], post: Record) -> str:
    for candidate in candidates[post.first : post.end]:
        if candidate.container.nearby_roles & roles.VOTES and candidate.size <= 8:
            text = text_of(candidate.block)
            if _NUMBER.fullmatch(text):
                candidate.verdict = verdicts.IN_BYLINE
                return f"score {text}"
    return ""


def _decoded(text: bytes) -> str:
    return text.decode(errors="ignore")
