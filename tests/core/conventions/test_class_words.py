from page2md.core.base.word_table import hash_word
from page2md.core.conventions.class_words import ClassScanner


def test_names_prefixes_and_words():
    data = b'"  postBody\tis-HTML2x "'
    scanner = ClassScanner()
    scanner.start(data, 1, len(data) - 1)
    found = []
    while scanner.next_name():
        found.append([scanner.name(), scanner.prefix(), *iter(scanner.next_word, 0)])
    wanted = [["postbody", "", "post", "body"], ["is-html2x", "is-", "is", "html", "x"]]
    assert found == [[hash_word(word) for word in words] for words in wanted]
