"""Labels a page's blocks from what its set gives: the true text, or snippets of it."""

import re
from collections import Counter, defaultdict
from itertools import accumulate, pairwise

import numpy as np

from examples import Example
from page2md.core.content.main.candidates import Candidate
from page2md.core.markdown.blocks import CODE, HEADING, PARAGRAPH, TABLE

_SHORTEST_RUN = 4  # words; shorter ones match by chance
_MOST_STARTS = 12  # places in the truth that are tried for one run
_NEAR = 3  # blocks
_MOST_OF_A_BLOCK = 0.8
_DESTINATION = re.compile(r"\]\([^)\s]*\)|<br>")  # a table's text is its Markdown
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def label_blocks(example: Example, candidates: list[Candidate]) -> tuple[np.ndarray, np.ndarray]:
    """The share of each block that is content, or NaN where that is unknown; and its words."""
    blocks = [
        words_of(_DESTINATION.sub(" ", candidate.block.text.decode(errors="ignore")))
        for candidate in candidates
    ]
    lengths = np.array([len(words) for words in blocks], float)
    texts = [f" {' '.join(words)} " for words in blocks]
    if example.text is not None:
        labels = np.array(_matched_words(blocks, example.text)) / np.maximum(lengths, 1)
        _excuse_omissions(labels, candidates)
    elif example.is_manual:
        labels = _between_snippets(texts, example.labels["with"], candidates)
    else:
        labels = _like_snippets(texts, example.labels, candidates)
    if example.records and example.records["shape"] == "cards":
        _label_cards(labels, texts, example.records["records"])
    return labels, lengths


def _excuse_omissions(labels: np.ndarray, candidates: list[Candidate]) -> None:
    """The sets leave out titles, and many headings, tables and code blocks amid the true text."""
    true = np.flatnonzero(labels > 0.5)
    for index, candidate in enumerate(candidates):
        block = candidate.block
        if labels[index] < 0.5 and len(true):
            is_amid = true[0] < index < true[-1] and not candidate.container.furniture_depth
            leads_text = block.kind == HEADING and index + 1 in true and not candidate.is_linked()
            if leads_text or block.level == 1 or (is_amid and block.kind in (CODE, TABLE)):
                labels[index] = np.nan


def _holding(texts: list[str], snippet: str) -> list[int]:
    phrase = f" {' '.join(words_of(snippet))} "
    return [index for index, text in enumerate(texts) if phrase in text and phrase.strip()]


def _between_snippets(texts: list[str], wanted: list[str], candidates: list[Candidate]):
    """A manual's snippets open each of its paragraphs, so all between them is content."""
    found = [at[0] for each in wanted[:12] + wanted[-12:] if len(at := _holding(texts, each)) == 1]
    labels = np.zeros(len(texts))
    if not found:
        return labels + np.nan
    first, last = min(found), max(found)
    labels[first : last + 1] = 1
    for snippet in wanted[:12]:
        labels[[index for index in _holding(texts, snippet) if index < first][-1:]] = 1
    for snippet in wanted[-12:]:
        labels[[index for index in _holding(texts, snippet) if index > last][:1]] = np.nan
    for index, candidate in enumerate(candidates):
        is_near = first - 6 < index < last + 6 and candidate.block.kind != PARAGRAPH
        if candidate.container.furniture_depth if labels[index] == 1 else is_near:
            labels[index] = np.nan
    return labels


def _like_snippets(texts: list[str], line: dict, candidates: list[Candidate]) -> np.ndarray:
    """A few snippets label their blocks, and those that the same path of elements reaches."""
    labels = np.full(len(texts), np.nan)
    paths = np.array([candidate.container.path for candidate in candidates])
    wanted = [at[0] for each in line["with"] if len(at := _holding(texts, each)) == 1]
    unwanted = [index for each in line["without"] for index in _holding(texts, each)]
    if not wanted:
        return labels
    labels[np.isin(paths, np.setdiff1d(paths[unwanted], paths[wanted]))] = 0
    amid = slice(min(wanted), max(wanted) + 1)
    labels[amid][np.isin(paths[amid], paths[wanted])] = 1
    labels[unwanted] = 0
    labels[wanted] = 1
    return labels


def _label_cards(labels: np.ndarray, texts: list[str], cards: list[dict]) -> None:
    """WCXB's truth lacks many cards, and most prices."""
    done = 0
    for card in cards:
        if later := [index for index in _holding(texts, card["name"]) if index >= done]:
            done = later[0]
            labels[done] = 1
            for price in card["prices"]:
                labels[[done + at for at in _holding(texts[done : done + 6], price)[:1]]] = 1


def _matched_words(blocks: list[list[str]], truth: str) -> list[int]:
    """For each block, how many of its words are in the truth. A true word is used only once."""
    lines = [words_of(line) for line in truth.splitlines()]
    page = [word for block in blocks for word in block]
    wanted = [word for line in lines for word in line]
    is_found, is_used = bytearray(len(page)), bytearray(len(wanted))
    for length, start, true_start in sorted(_runs(page, wanted), key=lambda run: -run[0]):
        free = [k for k in range(length) if not is_found[start + k] and not is_used[true_start + k]]
        if len(free) >= _SHORTEST_RUN:
            for step in free:
                is_found[start + step] = is_used[true_start + step] = 1
    counts = [sum(is_found[start:end]) for start, end in _spans(blocks)]

    # Short blocks, and those that the truth reorders, are matched to what is left. Their words may
    # stand in a menu too, so the blocks nearest to matched text choose first.
    left = Counter(word for word, used in zip(wanted, is_used, strict=True) if not used)
    whole_lines = {tuple(line) for line in lines}
    distances = _distances(counts)
    for index in sorted(range(len(blocks)), key=distances.__getitem__):
        block = blocks[index]
        if counts[index] or (distances[index] > _NEAR and tuple(block) not in whole_lines):
            continue
        common = Counter(block) & left
        if common.total() >= _MOST_OF_A_BLOCK * len(block):
            left.subtract(common)
            counts[index] = common.total()
    return counts


def _runs(page: list[str], wanted: list[str]) -> list[tuple[int, int, int]]:
    """The length, and the start in each, of every longest run of words that the two share."""
    starts = defaultdict(list)
    for start, gram in enumerate(_grams(wanted)):
        starts[gram].append(start)
    runs = []
    reached: dict[int, int] = {}  # where the last run ended, for each offset between the two
    for start, gram in enumerate(_grams(page)):
        for true_start in starts.get(gram, ())[:_MOST_STARTS]:
            if reached.get(start - true_start, 0) <= start:
                length, most = _SHORTEST_RUN, min(len(page) - start, len(wanted) - true_start)
                while length < most and page[start + length] == wanted[true_start + length]:
                    length += 1
                reached[start - true_start] = start + length
                runs.append((length, start, true_start))
    return runs


def _grams(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[step:] for step in range(_SHORTEST_RUN)), strict=False))


def _spans(parts: list[list[str]]) -> list[tuple[int, int]]:
    return list(pairwise(accumulate(map(len, parts), initial=0)))


def _distances(counts: list[int]) -> list[int]:
    distances = [0 if count else len(counts) for count in counts]
    for order in (range(len(counts)), range(len(counts) - 1, -1, -1)):
        for last, index in pairwise(order):
            distances[index] = min(distances[index], distances[last] + 1)
    return distances
