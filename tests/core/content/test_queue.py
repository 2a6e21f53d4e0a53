from page2md.core.content.queue import BlockQueue
from page2md.core.context import Context
from page2md.core.markdown.blocks import Block, Frame
from page2md.options import Options
from page2md.page import Provenance


def fields(thing):
    if not isinstance(thing, Block | Frame):
        return thing
    return {name: fields(getattr(thing, name)) for name in dir(thing) if name[0] != "_"}


def test_every_field_of_a_block_survives_the_spool():
    quote = Frame(2, None, 7)
    item = Frame(1, quote, 8)
    item.list_serial, item.number, item.label = 3, 4, b"[x] "
    blocks = []
    for number, (name, blank) in enumerate(fields(Block(0, b"", None)).items()):
        block = Block(0, b"x" * 30_000, (item, quote, None)[number % 3])
        if name != "frame":
            setattr(block, name, {bool: True, int: 5, bytes: b"y", list: [b"a", b"b"]}[type(blank)])
        blocks.append(block)
    blocks *= 2
    queue = BlockQueue(Context(Options(), Provenance()).store)
    for number, block in enumerate(blocks):
        queue.put(block, number)
    taken, numbers = [], []
    while (batch := queue.take()).blocks:
        taken += batch.blocks
        numbers += batch.numbers
    assert taken[len(blocks) // 2] is not blocks[0]
    assert [*map(fields, taken)] == [*map(fields, blocks)]
    assert numbers == list(range(len(blocks)))
