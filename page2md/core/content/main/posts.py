"""Finds the posts of a thread, or the comments under an article: records that someone signed."""

from bisect import bisect_left
from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import HASH, SLASH
from page2md.core.base.spans import find_byte, starts_with
from page2md.core.base.word_table import WordTable
from page2md.core.content import roles
from page2md.core.content.main import records
from page2md.core.content.main.candidates import LEAD_IN, SENTENCE, SHORTEST_PROSE, Candidate
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.records import Counter, Record, smallest_with, widest_with_same
from page2md.core.content.main.words import HAS_CLOCK, HAS_DATE, HAS_DIGITS
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html.tracking import without_tracking
from page2md.core.markdown.blocks import DEFINITION, HEADING, QUOTE, Block

# How good the evidence is that a block names an author.
BY_DATE: Final = 1
BY_CLASS: Final = 2
BY_PROFILE_LINK: Final = 3

AROUND_POSTS: Final = roles.POST | roles.COMMENTS
_LONGEST_SIGNING: Final = 140  # a name with a date, a rank and the like
_LONGEST_NAME: Final = 48
_LONGEST_POST: Final = 1200  # a longer one is no better evidence
_MOST_UNDATED_WORDS: Final = 6
_LONGEST_ADDRESS: Final = 160
_DATE_REACH: Final = 12  # blocks
_MOST_SIGNERS: Final = 3  # of one post: its author, and those who edited it
_MOST_SHAPES: Final = 8  # that are tried
_IN_PROFILE_ADDRESSES: Final = """
    u user users member members memberlist profile profiles profil perfil viewprofile showuser
    people person author uid userid username usuario membre mitglied benutzer utente
"""
_PROFILE_WORDS: Final = WordTable(dict.fromkeys(_IN_PROFILE_ADDRESSES.split(), 1))


def find_posts(outline: Outline) -> list[Record]:
    candidates = outline.candidates
    dated = [index for index, each in enumerate(candidates) if each.numbers & HAS_DATE]
    dates = Counter(dated, len(candidates))
    shapes = _signings_by_shape(candidates, dates)
    if not shapes:
        return []
    spoken = [index for index, candidate in enumerate(candidates) if is_speech(candidate)]
    all_speech = Counter(spoken, len(candidates))
    best: list[Record] = []
    best_fit: i64 = 0
    for keys in shapes[:_MOST_SHAPES]:
        speech = all_speech
        if any(is_speech(candidates[key]) for key in keys):
            speech = Counter(list(set(spoken).difference(keys)), len(candidates))
        posts = _posts_around(outline, keys, speech)
        fit = _fit_as_thread(candidates, posts, speech, dates)
        if fit > best_fit:
            best, best_fit = posts, fit
    best = _with_unsigned(outline, best, all_speech)
    _take_dates_above(best, dates)
    best = _without_column_heads(candidates, best, dates)
    for post in best:
        for index in range(post.first, post.end):
            candidates[index].record = records.POST
    return best


def is_speech(candidate: Candidate) -> bool:
    """Whether a block could be what someone wrote, as a link or a count of posts could not."""
    if candidate.size == 0 or candidate.is_linked() or candidate.block.kind == HEADING:
        return False
    if candidate.container.nearby_roles & roles.AUTHOR and candidate.size < SHORTEST_PROSE:
        return False
    is_long = candidate.size >= SHORTEST_PROSE and not candidate.numbers & HAS_DATE
    is_question = candidate.ending == LEAD_IN and candidate.block.text.endswith(b"?")
    is_sentence = (candidate.ending == SENTENCE or is_question) and candidate.words > 4
    if is_sentence and not candidate.numbers & HAS_CLOCK and not candidate.block.has_time:
        return True
    return is_long or not candidate.numbers & (HAS_DIGITS | HAS_DATE)


def signing_strength(candidate: Candidate, scanner: ClassScanner) -> i64:
    block, container = candidate.block, candidate.container
    if not 0 < candidate.size <= _LONGEST_SIGNING or block.kind > DEFINITION:
        return 0
    if container.roles & roles.NAVIGATION:
        return 0
    if links_to_profile(block, scanner):
        return BY_PROFILE_LINK
    if container.nearby_roles & roles.AUTHOR and candidate.words > 0:
        return BY_CLASS
    has_clock = candidate.numbers & HAS_CLOCK and candidate.words > 3  # `4:16 min` is a length
    is_stamp = container.roles & AROUND_POSTS or has_clock or block.has_time
    return i64(BY_DATE) if is_stamp and candidate.numbers & HAS_DATE else i64(0)


def links_to_profile(block: Block, scanner: ClassScanner) -> bool:
    if not 0 < block.first_link_end - block.first_link_start <= _LONGEST_NAME:
        return False
    # Only what `compact` leaves of an address counts: no host, no tracking, no path before a `#`.
    address = without_tracking(block.first_link)
    length: i64 = len(address)
    path = find_byte(address, HASH, 0, length)
    if path == length:
        is_absolute = starts_with(address, 0, length, b"http")
        path = find_byte(address, SLASH, min(length, i64(8)), length) if is_absolute else i64(0)
    if length - path > _LONGEST_ADDRESS:
        return False
    scanner.start(address, path, length)
    while scanner.next_name():
        word = scanner.next_word()
        while word:
            if _PROFILE_WORDS.get(word):
                return True
            word = scanner.next_word()
    return b"/@" in address[path:]


def _signings_by_shape(candidates: list[Candidate], dates: Counter) -> list[list[int]]:
    """The blocks that may name an author, grouped by their containers; the commonest first."""
    scanner = ClassScanner()
    by_shape: dict[int, list[int]] = {}
    count: i64 = len(candidates)
    for index in range(count):
        candidate = candidates[index]
        container = candidate.container
        is_near_date = dates.between(max(index - _DATE_REACH, 0), min(index + _DATE_REACH, count))
        is_free_link = candidate.block.links > 0 and container.furniture_depth == 0
        is_free_link = is_free_link and candidate.words <= _MOST_UNDATED_WORDS
        is_plausible = is_near_date or is_free_link or container.roles & (roles.AUTHOR | roles.POST)
        strength = signing_strength(candidate, scanner) if is_plausible else i64(0)
        if strength:
            # A name is a link in some posts and not in others, so a class comes first.
            how = i64(BY_CLASS) if container.nearby_roles & roles.AUTHOR else strength
            # A reply's parent is another post, which that of a first post is not.
            shape = container.label if container.own_roles & roles.POST else container.shape
            by_shape.setdefault(shape << 2 | how, []).append(index)
    shapes = [keys for keys in by_shape.values() if _may_be_thread(candidates, keys)]
    shapes.sort(key=lambda keys: -len(keys) * signing_strength(candidates[keys[0]], scanner))
    return shapes


def _may_be_thread(candidates: list[Candidate], keys: list[int]) -> bool:
    return len(keys) > 1 or candidates[keys[0]].container.roles & roles.COMMENTS != 0


def _posts_around(outline: Outline, indexes: list[int], speech: Counter) -> list[Record]:
    keys = Counter(indexes, len(outline.candidates))
    posts: list[Record] = []
    loose: list[Record] = []  # names that no element joins to what they sign
    for index in indexes:
        if posts and index < posts[-1].end:
            if speech.between(posts[-1].key, index) == 0 and _is_signed_below(posts[-1], speech):
                posts[-1].key = index  # an editor signs before the author
            continue
        group = smallest_with(outline, index, speech)
        signers = keys.inside(group)
        is_one_post = signers <= _MOST_SIGNERS and (
            signers == 1 or speech.between(index, _last_in(indexes, group.end)) == 0
        )
        if is_one_post and (not posts or group.first >= posts[-1].end):
            wide = widest_with_same(group, keys) if len(indexes) > signers else group
            posts.append(Record(index, wide))
        else:
            post = Record(index, None)
            post.first = max(_head_of(outline, index, keys, speech), posts[-1].end if posts else 0)
            following = _first_after(indexes, index, group.end)
            if following < group.end:
                following = _head_of(outline, following, keys, speech)
            post.end = min(group.end, following)
            posts.append(post)
            loose.append(post)
    for post in loose:
        for position in range(post.first, post.end):
            post.expected += outline.candidates[position].expected
    return posts


def _head_of(outline: Outline, key: i64, keys: Counter, speech: Counter) -> i64:
    """The first block of the element around a signing, which may have the name before the date."""
    first = key
    group: Group | None = outline.homes[key]
    while group is not None and speech.inside(group) == 0 and keys.inside(group) == 1:
        first = group.first
        group = group.parent
    return first


def _with_unsigned(outline: Outline, posts: list[Record], speech: Counter) -> list[Record]:
    """With the records of their shape whose signing was not seen, such as a guest's plain name."""
    if len(posts) < 2:
        return posts
    candidates = outline.candidates
    shapes = {post.group.container.shape for post in posts if post.group is not None}
    key_shapes = {candidates[post.key].container.shape for post in posts}
    taken = [index for post in posts for index in range(post.first, post.end)]
    signed = Counter(taken, len(candidates))
    found: list[Record] = []
    for group in outline.groups:
        is_free = signed.inside(group) == 0 and (not found or found[-1].end <= group.first)
        if is_free and group.is_element() and group.container.shape in shapes:
            for index in range(group.first, group.end):
                candidate = candidates[index]
                if candidate.size and candidate.container.shape in key_shapes:
                    if speech.inside(group) > speech.between(index, index + 1):
                        found.append(Record(index, group))
                    break
    return sorted(posts + found, key=lambda post: post.first)


def _take_dates_above(posts: list[Record], dates: Counter) -> None:
    """Some boards set each post's date in a bar before its element."""
    under_bars: list[Record] = []
    done: i64 = 0
    for post in posts:
        has_bar = post.first > done and dates.between(post.first - 1, post.first) == 1
        if has_bar and dates.between(post.first, post.end) == 0:
            under_bars.append(post)
        done = post.end
    if 2 * len(under_bars) >= len(posts) > 1:
        for post in under_bars:
            post.first -= 1


def _without_column_heads(
    candidates: list[Candidate], posts: list[Record], dates: Counter
) -> list[Record]:
    """A row such as `Author | Posts`, above or below dated posts, has their shape."""
    dated = [post for post in posts if dates.between(post.first, post.end)]
    if len(dated) < max(len(posts) - 2, 1):
        return posts
    return [
        post
        for post in posts
        if dated[0].first <= post.first <= dated[-1].first
        or any(each.words > 1 or each.block.links for each in candidates[post.first : post.end])
    ]


def _is_signed_below(post: Record, speech: Counter) -> bool:
    return speech.between(post.first, post.key) > 0


def _last_in(indexes: list[int], end: i64) -> i64:
    return indexes[bisect_left(indexes, end) - 1]


def _first_after(indexes: list[int], index: i64, end: i64) -> i64:
    position = bisect_left(indexes, index + 1)
    return indexes[position] if position < len(indexes) else end


def _fit_as_thread(
    candidates: list[Candidate], posts: list[Record], speech: Counter, dates: Counter
) -> i64:
    """0 unless most of the records have a date and some speech, and no headline of their own."""
    scanner = ClassScanner()
    count: i64 = len(posts)
    spoken: i64 = 0
    dated: i64 = 0
    strength: i64 = 0
    size: i64 = 0
    headlines: set[bytes] = set()
    are_alike = len({candidates[post.key].fingerprint for post in posts}) == 1  # as buttons are
    for post in posts:
        key = candidates[post.key]
        spoken += 1 if speech.between(post.first, post.end) else 0
        own_strength = signing_strength(key, scanner)
        is_member = own_strength == BY_PROFILE_LINK and not are_alike
        is_plain = key.container.roles & AROUND_POSTS != 0 or is_member
        dated += 1 if dates.between(post.first, post.end) or is_plain else 0
        strength += 3 + own_strength - (2 if is_quoted(key) else 0)
        likely: i64 = 0
        for index in range(post.first, post.end):
            candidate = candidates[index]
            likely += candidate.expected + candidate.prose // 4
            if speech.between(post.first, index):
                continue
            if _is_headline(candidate, key) or (not is_plain and _is_entry(candidate)):
                headlines.add(candidate.block.text)
        size += min(likely, i64(_LONGEST_POST))
    are_teasers = len(headlines) > 1 and 4 * len(headlines) > 3 * count
    if 2 * spoken <= count or 2 * dated <= count or are_teasers:
        return 0
    if count == 1 and not candidates[posts[0].key].container.roles & roles.COMMENTS:
        return 0
    return (size + 50 * spoken) * strength // count


def is_quoted(key: Candidate) -> bool:
    return key.block.frame is not None and key.block.frame.kind == QUOTE


def _is_entry(candidate: Candidate) -> bool:
    """The heading of a dated entry, as in a changelog. A name is shorter, and a post has a time."""
    if candidate.block.kind != HEADING or candidate.numbers & HAS_CLOCK:
        return False
    return candidate.words > 2 and 2 * candidate.title_words <= candidate.words


def _is_headline(candidate: Candidate, key: Candidate) -> bool:
    """A teaser has one. A board that repeats the thread's subject over each post has none."""
    is_heading = candidate.block.kind == HEADING
    if candidate is key or not candidate.is_linked() or candidate.block.kind > HEADING:
        return False
    is_subject = 2 * candidate.title_words > candidate.words
    is_long = (
        candidate.words > 2 if is_heading else candidate.words > 5 and candidate.block.links == 1
    )
    is_stamp = candidate.numbers & HAS_DATE != 0 and candidate.size < _LONGEST_NAME
    return is_long and not is_subject and not is_stamp
