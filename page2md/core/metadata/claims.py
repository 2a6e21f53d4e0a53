"""What an element claims to be, by its microdata, `rel`, classes and id: an author or a date."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.memo import UNKNOWN, Memo
from page2md.core.base.word_table import WordTable
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag

AUTHOR: Final = 1
BYLINE: Final = 2  # holds an author, and perhaps a date
NAME: Final = 4  # a name, which counts inside an author
DATE: Final = 8
PUBLISHED: Final = 16
MODIFIED: Final = 32
DECLARED: Final = 64  # by markup that has a standard, where a class is only a habit
ELSEWHERE: Final = 128  # it is about something other than this page's article
DETAILS: Final = 256  # holds a date, tags, a count of comments and the like
_ABOUT_ANOTHER: Final = 512  # as in "has-comments" and "tag-author"


def _table(*rows: tuple[int, str]) -> WordTable:
    return WordTable({word: roles for roles, words in rows for word in words.split()})


_WORDS: Final = _table(
    (
        AUTHOR,
        """author authors authorname autor autoren autorin autore autores auteur auteurs writer
        verfasser autorenzeile yazar forfatter penulis szerzo avtor journalist reporter""",
    ),
    (BYLINE | DETAILS, "byline bylines byl postedby"),
    (DETAILS, "submitted dateline meta metadata postmeta postinfo"),
    (NAME, "name fn nickname"),
    (
        DATE,
        """date datum fecha time timestamp datetime postdate entrydate posted created tarih dato
        tanggal""",
    ),
    (DATE | PUBLISHED, "published publish pubdate pubtime publishdate publication"),
    (DATE | MODIFIED, "updated update modified lastmod lastmodified edited"),
    (
        ELSEWHERE,
        """comment comments commentlist kommentar kommentare comentarios commentaires respond
        disqus related relatedposts recommended recent popular trending latest menu dropdown
        sidebar caption credit credits copyright cookie cookies consent testimonial testimonials
        review reviews tweet twitter calendar archives ticker""",
    ),
    (_ABOUT_ANOTHER, "has with no without not is tag category js show hide and icon fa"),
)
_PROPERTIES: Final = _table(
    (AUTHOR | DECLARED, "author creator dc:creator schema:author"),
    (NAME, "name"),
    (
        DATE | PUBLISHED | DECLARED,
        "datepublished datecreated dc:date dc:created schema:datepublished",
    ),
    (DATE | MODIFIED | DECLARED, "datemodified"),
    (ELSEWHERE, "comment review reviews publisher image suggestedanswer acceptedanswer"),
)
_RELATIONS: Final = _table((AUTHOR | DECLARED, "author"))
_LONGEST_CLASSES: Final = 150  # more are a post's tags, or a style in utility classes
_READ: Final = 1 << attrs.ITEMPROP | 1 << attrs.PROPERTY | 1 << attrs.REL | 1 << attrs.ID


@final
class RoleReader:
    def __init__(self) -> None:
        self._memo: Final = Memo()
        self._scanner: Final = ClassScanner()

    def of(self, tag: Tag) -> i64:
        name = tag.name
        roles: i64 = i64(DATE) if name == tags.TIME else i64(0)
        if name == tags.IMG or name == tags.BODY or name == tags.MAIN:
            return 0  # their classes tell what they show or have, and not what they are
        if tag.has(attrs.CLASS):
            roles |= self._by_class(tag)
        if tag.present & _READ:
            roles |= self._by_words(tag, attrs.ID)
            roles |= self._by_names(tag, attrs.ITEMPROP, _PROPERTIES)
            roles |= self._by_names(tag, attrs.PROPERTY, _PROPERTIES)
            roles |= self._by_names(tag, attrs.REL, _RELATIONS)
        return roles

    def _by_class(self, tag: Tag) -> i64:
        if tag.value_end(attrs.CLASS) - tag.value_start(attrs.CLASS) >= _LONGEST_CLASSES:
            return 0
        roles = self._memo.find(tag.class_fingerprint())
        if roles == UNKNOWN:
            roles = self._memo.keep(tag.class_fingerprint(), self._by_words(tag, attrs.CLASS))
        return roles

    def _by_names(self, tag: Tag, attribute: i64, table: WordTable) -> i64:
        roles: i64 = 0
        if tag.has(attribute):
            self._scanner.start(tag.source, tag.value_start(attribute), tag.value_end(attribute))
            while self._scanner.next_name():
                roles |= table.get(self._scanner.name())
        return roles

    def _by_words(self, tag: Tag, attribute: i64) -> i64:
        roles: i64 = 0
        if tag.has(attribute):
            scanner = self._scanner
            scanner.start(tag.source, tag.value_start(attribute), tag.value_end(attribute))
            while scanner.next_name():
                found: i64 = 0
                while word := scanner.next_word():
                    found |= _WORDS.get(word)
                if not found & _ABOUT_ANOTHER:
                    roles |= found
        return roles
