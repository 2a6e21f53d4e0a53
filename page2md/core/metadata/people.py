"""People's names in a byline, told from the words around them."""

import re
from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import is_letter, lower
from page2md.core.base.word_table import WordTable, extend_hash

_LONGEST_NAME: Final = 60
_LONGEST_DECLARED: Final = 500
_MOST_WORDS: Final = 5

_VERBS: Final = """posted written published submitted story words text texte article reported
    publiziert geschrieben verfasst veröffentlicht gepostet erstellt beitrag artikel kommentar
    interview bericht écrit publié rédigé posté escrito publicado postado scritto pubblicato
    geschreven skrevet skrivet skriven ditulis napisane"""
_BY: Final = "by von par por di door av af oleh przez από بقلم"
_AUTHOR: Final = """author authors autor autorin autor/in autorin/autor autoren autorka autore
    autores autora auteur auteure auteurs verfasser yazar penulis szerző автор авторы
    作者 撰文 记者 記者 著者 筆者 執筆 작성자 लेखक ผู้เขียน"""
_TEXT: Final = "text texte texto tekst testo interview 文 글"
_JOINERS: Final = "and und et y e en och og i ve и with mit"
_PREPOSITIONS: Final = (
    "on am le el em il op in at à um for für an [Pp]ublished [Uu]pdated [Pp]osted"
)
_PARTICLE_WORDS: Final = (
    "al bin binti da das de del della di do dos du el la ten ter van vom von zu zur"
)
_PARTICLES: Final = frozenset(_PARTICLE_WORDS.split())
_PLACEHOLDERS: Final = """admin administrator administrador webmaster root user superuser unknown
    anonymous none null undefined noauthor author authors autor auteur by von guest gast n/a"""
_NOBODY: Final = frozenset(_PLACEHOLDERS.split())
_LABEL_WORDS: Final = f"""{_VERBS} {_AUTHOR} {_TEXT} about all alle from in tags
    articles beiträge bio by comment
    comments contact correspondent editor email facebook follow foto gmbh instagram kontakt
    kommentare korrespondent last linkedin mail mehr more our photo posts profile read redakteur
    redakteurin reporter share stand the twitter updated über uhr view website your e.v ltd inc"""
_NOT_IN_NAMES: Final = frozenset(_LABEL_WORDS.split())


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_LABEL: Final = re.compile(
    rf"(?:(?:(?:ein )?{_any_of(_VERBS)}\s+)?{_any_of(_BY)}(?:\s*:\s*|\s+|\Z)"
    rf"|{_any_of(_AUTHOR)}(?:\s*[:：/]\s*|\s+|\Z)|{_any_of(_TEXT)}(?: (?:&|und) \w+)?\s*[:：/]\s*)",
    re.IGNORECASE,
)
_AND: Final = re.compile(rf"[,;&、，/](?:\s*{_any_of(_JOINERS)}\s)?|\s{_any_of(_JOINERS)}\s")
_END: Final = re.compile(
    rf"[|•·()（）\[{{<»«@–—\x1e]|(?<![^\s,])\d|\s-\s|\s\w+[:：]"
    rf"|\s{_any_of(_PREPOSITIONS)}\b"
)
_REPORTER_WORDS: Final = [word.encode() for word in ("作者：", "记者 ", "記者 ", " 기자")]
_REPORTERS: Final = re.compile(
    r"(?:作者：|[记記]者 )\s*([\u4e00-\u9fff]{2,3}"
    r"(?:[ 、][\u4e00-\u9fff]{2,3}(?![\w：]))*)(?![\w：，])"
    r"|(?<!\w)([\uac00-\ud7a3]{3}) 기자(?!\w)"
)


def _word_at(text: str, at: i64) -> tuple[i64, i64]:
    """The hash of the letters from `at` on, and their end. Only ASCII's case is ignored."""
    hashed: i64 = 0
    while at < len(text):
        code: i64 = ord(text[at])
        if not (is_letter(code) or 0xC0 <= code < 0x2000 or 0x3040 <= code < 0xFF00):
            break
        hashed = extend_hash(hashed, lower(code))
        at += 1
    return hashed, at


def _hash_of(word: str) -> i64:
    return _word_at(word, 0)[0]


_OPENERS: Final = f"ein {_VERBS} {_BY} {_AUTHOR} {_TEXT}"
_OPENS_LABEL: Final = WordTable(
    dict.fromkeys(f"{_OPENERS} {_OPENERS.title()}".split(), 1), _hash_of
)


def find_label(text: str) -> tuple[int, int]:
    """Where the first words that announce an author begin and end, as "Posted by" does; or -1."""
    at: i64 = 0
    while at < len(text):
        word, end = _word_at(text, at)
        label = _LABEL.match(text, at) if _OPENS_LABEL.get(word) else None
        if label is not None:
            return at, label.end()
        at = end + 1
    return -1, -1


def label_length(text: str) -> int:
    """That of such words at the text's start; 0 if there are none."""
    label = _LABEL.match(text) if _OPENS_LABEL.get(_hash_of(text)) else None
    return label.end() if label else 0


def reporters_in(text: bytes) -> list[str]:
    """Chinese and Korean news name them within a sentence: "(记者 王小明)", "김민수 기자"."""
    for word in _REPORTER_WORDS:
        at = text.find(word)
        if at >= 0:
            around = text[max(at - _LONGEST_NAME, 0) : at + 2 * _LONGEST_NAME]
            if match := _REPORTERS.search(around.decode(errors="ignore") + "\n"):
                return (match[1] or match[2]).replace("、", " ").split()
    return []


def declared_name(value: str) -> str:
    """From a value that is meant to be an author, which may be an organisation or a list."""
    if "://" in value or value.startswith("www.") or value.startswith("/") or "{" in value:
        return ""
    if "@" in value:
        value = " ".join([word for word in value.split() if "@" not in word]).strip("()<> ")
    if value.count(" ") > 1 or value[:3].lower() == "by ":  # "Von Miller" is a name
        value = value[label_length(value) :]
    value = value.strip(" ,;|")
    is_name = len(value) <= _LONGEST_DECLARED and any(sign.isalpha() for sign in value)
    return value if is_name and value.lower().replace(" ", "") not in _NOBODY else ""


def shown_names(text: str, is_marked: bool) -> list[str]:
    """The names that a text begins with. A single word is one only if markup or a label says so."""
    text = text.lstrip()
    if length := label_length(text):
        text, is_marked = text[length:], True
    if end := _END.search(text):
        text = text[: end.start()]
    names: list[str] = []
    for written in _AND.split(text):
        parts = [" ".join(part.split()) for part in written.split("\x1f") if part.strip()]
        if len(parts) == 2 and " " not in parts[0] and is_person(" ".join(parts)):
            parts = [" ".join(parts)]  # a given and a family name, each in an element of its own
        name = parts[0].strip(" .:-") if parts else ""
        if is_person(name) or (is_marked and not names and _is_nickname(name)):
            names.append(name)
        elif name:
            break
        if len(parts) > 1:  # the rest is something else, such as a job
            break
    return names


def is_person(text: str) -> bool:
    """Whether it is written as a person's full name is."""
    words = text.split()
    if not words or len(text) > _LONGEST_NAME or len(words) > _MOST_WORDS:
        return False
    if len(words) == 1:  # Chinese, Japanese and Korean names have no space
        return text[0] >= "\u2e80" and 2 <= len(text) <= 4 and text.isalpha()
    previous = ""
    for word in words:
        is_particle = word in _PARTICLES or (previous in _PARTICLES and word in ("der", "den"))
        is_capital = (word[0].isalpha() and not word[0].islower()) or word[:2] in ("d'", "d’")
        if not (is_particle or is_capital) or _is_other_word(word):
            return False
        previous = word
    return previous not in _PARTICLES and words[0] not in _PARTICLES


def _is_nickname(text: str) -> bool:
    is_word = 1 < len(text) <= _LONGEST_NAME // 2 and " " not in text and text[0].isalpha()
    return is_word and text.lower() not in _NOBODY and not _is_other_word(text)


def _is_other_word(word: str) -> bool:
    return word.lower().rstrip(".") in _NOT_IN_NAMES or any(sign in word for sign in ':：!?"=。')
