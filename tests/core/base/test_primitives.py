"""Each primitive's C against its definition in Python, at every alignment and length."""

import importlib
import importlib.util
import inspect
import random
import re
import struct
from pathlib import Path

import pytest
from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.base.word_table import fingerprint_word
from page2md.core.html import attrs
from page2md.core.html.names import ATTRIBUTES

ROOT = Path(__file__).resolve().parents[3]
HEADER = (ROOT / "tools" / "primitives.h").read_text("utf-8")
PRIMITIVES = re.findall(r"(?m)^\w*PRIMITIVE \w+ ([a-z0-9_]+?)__(\w+)\(", HEADER)
LONGEST = 100  # past a 64-byte stride, a vector and an edge
FILLERS = [b"a", b" ", "é".encode()]
SCRAPS = [
    *(bytes([byte]) for byte in b"\0\t\n\v\f\r \"'&%./<=>\\A@Z[`z{~\x7f\x80\xbf\xc0\xff"),
    *[text.encode() for text in ("\x85", "\u2028", "\u2029", "\u2027", "\ud7ff", "\U0010ffff")],
    *[
        b"  ",
        b"/.",
        b"/%",
        b"/>",
        b'="',
        b"\r\n",
        b"7",
        b"\xd9",
        b"aB",
        b" class=",
        b" ID",
        b" onclick",
        b" aria-labelledby='",
    ],
]


def twins(module, name):
    (path,) = ROOT.glob(f"page2md/core/**/{module}.py")
    dotted = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    compiled = getattr(importlib.import_module(dotted), name)
    if inspect.isfunction(compiled):
        pytest.skip("needs the compiled core")
    spec = importlib.util.spec_from_file_location(f"definition_of_{module}", path)
    source = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(source)
    return compiled, getattr(source, name)


def spans():
    """Data, start and end. One odd byte or none in each place; then every byte; then mixtures."""
    chance = random.Random(0)
    for length in range(LONGEST):
        for at in range(length + 1):
            start, filler = chance.randrange(18), chance.choice(FILLERS) * LONGEST * 2
            data = filler[: start + at] + chance.choice(SCRAPS) + filler
            yield data[: start + length + chance.choice([0, 0, 1, 2, 70])], start, start + length
    for filler in FILLERS:
        for byte in range(256):
            yield filler * 2 + bytes([byte]) + filler * 40, 1, 40
    for _ in range(3000):
        data = b"".join(chance.choices([*SCRAPS, b"word", b"x" * 30], k=chance.randrange(30)))
        yield data, *sorted(chance.randint(0, len(data)) for _ in range(2))
    yield b" a" * 300 + b" id=1 onx>", 0, 610


def outcome(function, parameters, data, start, end):
    out, index = BytesWriter(), zeros(2 * attrs.COUNT + 3)
    given = {"data": data, "start": start, "gap": start, "end": end, "out": out, "index": index}
    given |= {"byte": ord("<"), "one": 0, "other": 0xFF, "ignores_case": end % 2 == 0}
    given["names"] = ATTRIBUTES.cells
    given["text"] = [b"a", b"aa ", b"z", b" id", b"word" + b"x" * 17, b"@", b"`"][start % 7]
    result = function(*(given[name] for name in parameters))
    return result, out.getvalue(), list(index)[2:] if "index" in parameters and result > 0 else []


@pytest.mark.parametrize(
    ("module", "name"), [each for each in PRIMITIVES if each[1] not in ("look_up", "sum_leaves")]
)
def test_a_primitive_is_its_definition(module, name):
    compiled, definition = twins(module, name)
    parameters = list(inspect.signature(definition).parameters)
    for span in spans():
        assert outcome(compiled, parameters, *span) == outcome(definition, parameters, *span), span


def test_words_are_looked_up_alike():
    compiled, definition = twins("word_table", "look_up")
    for key in [0, *map(fingerprint_word, [*attrs.BY_NAME, *map(str, range(5000))])]:
        assert compiled(ATTRIBUTES.cells, key) == definition(ATTRIBUTES.cells, key)


def test_text_of_each_width_is_encoded_alike():
    compiled, definition = twins("utf8", "to_utf8")
    for character in "\x7f\x80\xff\u0100\u07ff\u0800\ud7ff\ue000\uffff\U00010000\U0010ffff":
        for length in range(LONGEST):
            for at in range(length + 1):
                text = "a" * at + character + "b" * (length - at)
                for each in text, text + "é", text + "\U0001f30a", character * length:
                    assert compiled(each) == definition(each)
        for gap in (0, 40, 120, 130, 400):  # on both sides of where Python's encoder takes over
            text = (character * 32 + "a" * gap) * 100
            assert compiled(text) == definition(text)
    with pytest.raises(UnicodeEncodeError):
        compiled("a" * 40 + "\udfff")


def test_trees_are_walked_alike():
    compiled, definition = twins("model", "sum_leaves")
    chance = random.Random(0)
    numbers = [chance.randint(-3, 3) << 8 | chance.randrange(90) for _ in range(5 * 256)]
    cells = struct.pack(f"<{len(numbers)}i", *numbers)
    for bound in range(0, 5000, 10):
        row = vec[i64]([chance.randint(-4, 4) for _ in range(90)])
        assert compiled(cells, bound, row) == definition(cells, bound, row)


def test_every_kind_of_sequence_is_checked_as_utf8_in_every_place():
    compiled, definition = twins("utf8", "is_utf8")
    edges = b"a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc2"
    for lead in range(0x80, 0x100):
        for second in edges:
            for rest in (b"", b"\x80", b"\x80\xbf", b"\x80\x80\x80", b"\x80a"):
                for at in (0, 12, 13, 14, 15, 16, 61, 62, 63, 64):
                    for after in (b"", b"a" * 70):
                        data = b"a" * at + bytes([lead, second]) + rest + after
                        assert compiled(data) == definition(data), data
                        assert compiled("é".encode() + data) == definition(data), data
