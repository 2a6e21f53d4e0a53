import html
import random

import pytest

import page2md
from page2md.core.html.shadow import MAX_RUNS
from page2md.core.html.unfolding import MAX_FRAMES, MAX_HOSTS


def host(shadow, light="", attributes=""):
    return f"<x-a{attributes}><template shadowrootmode=open>{shadow}</template>{light}</x-a>"


def frame(page, attributes=""):
    return f'<iframe{attributes} srcdoc="{html.escape(page)}">no frames</iframe>'


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (host("a<slot>-</slot>c", "b") + "d", "abcd"),
        (host("a<slot>b</slot>c"), "abc"),
        (host("a", "<p>-</p>-"), "a"),
        (host("<slot name=x></slot><slot></slot>", "c<i slot=x>a</i>d<i slot=x>b</i>"), "abcd"),
        (host("<slot></slot><slot>b</slot>", "a<i slot=X>-</i>"), "ab"),
        (host(host("a<slot name=y></slot>c", "<slot slot=y></slot>"), "b"), "abc"),
        (host("a<slot></slot>d", host("b<slot></slot>", "c")), "abcd"),
        ("<div><template shadowmode=CLOSED>a<slot></slot>c</template>b", "abc"),
        (f"a{frame('<title>-</title><p>b &amp; c<script>-</script>')}d", "ab & cd"),
        (frame(host("a<slot></slot>", frame("b"))), "ab"),
        (frame("-", " width=1 height=1"), "no frames"),
    ],
)
def test_a_reader_sees_the_flat_tree(parse_each_way, page, text):
    parsed = parse_each_way(page)
    assert (parsed.text, parsed.warnings) == (text, [])
    assert ("close", "template") not in parsed.events


@pytest.mark.parametrize(
    "page",
    [
        "<div><template shadowrootmode=other>-</template>a</div>",
        "<ul><template shadowrootmode=open>-</template></ul>a",
        host("a", "<template shadowrootmode=open>-</template>"),
        host("a<slot hidden></slot>", "-"),
        "a" + frame("-", " hidden"),
    ],
)
def test_what_a_browser_does_not_show_stays_hidden(page):
    assert page2md.convert(page, content="all").markdown == "a\n"


def test_a_frame_lends_the_page_no_metadata():
    page = page2md.convert(frame("<title>Ad</title><p><meta name=author content=Ad>a"))
    assert (page.markdown, page.metadata) == ("a\n", {})


def test_random_trees_flatten_as_the_standard_says(parse):
    chance = random.Random(1)

    def children(depth, is_in_shadow):
        """Each child's markup, its slot, and its text given what the slots are assigned."""
        return [child(depth, is_in_shadow) for _ in range(chance.randrange(4))]

    def markup(nodes):
        return "".join(node[0] for node in nodes)

    def child(depth, is_in_shadow):
        kind = chance.choice(["text", "host", "slot"][: 2 + is_in_shadow]) if depth else "text"
        slot, name, word = (
            chance.choice(["", "x"]),
            chance.choice(["", "x"]),
            f"{chance.random():.3}",
        )
        if kind == "text":
            return f"<i slot='{slot}'>{word}</i>", slot, lambda assigned: word
        if kind == "slot":
            source = f"<slot slot='{slot}' name='{name}'>{word}</slot>"
            return source, slot, lambda assigned: assigned.pop(name, word)
        shadow, light = children(depth - 1, True), children(depth - 1, False)

        def text(_):
            assigned = {}
            for _, slot, text_of in light:
                assigned[slot] = assigned.get(slot, "") + text_of({})
            return "".join(node[2](assigned) for node in shadow)

        return host(markup(shadow), markup(light), f" slot='{slot}'"), slot, text

    for _ in range(200):
        nodes = [child(4, False), child(1, False)]
        assert parse(markup(nodes)).text == "".join(node[2]({}) for node in nodes)


@pytest.mark.parametrize("size", [999, 1 << 20])
def test_a_long_srcdoc_is_whole(parse, size):
    text = "é & ü " * 20_000
    page = frame(html.escape(text), " class=a") + "end"
    parsed = parse(*(page[at : at + size] for at in range(0, len(page), size)))
    assert (parsed.text, parsed.warnings) == (text + "end", [])


def test_children_past_the_limit_follow_the_shadow_tree(parse):
    parsed = parse(host("<slot name=x></slot><slot></slot>.", "<i slot=x>a</i>b" * MAX_RUNS))
    half = MAX_RUNS // 2
    assert parsed.text == f"{'a' * half}{'b' * half}.{'ab' * half}"
    assert parsed.warnings == ["shadow-limit"]


def test_hosts_past_the_limit_keep_their_text(parse):
    page = ""
    for _ in range(MAX_HOSTS + 3):
        page = host("a<slot></slot>", f"b{page}")
    parsed = parse(page + "c")
    assert (parsed.text, parsed.warnings) == ("ab" * (MAX_HOSTS + 3) + "c", ["shadow-limit"])


def test_frames_past_the_limit_are_reported(parse):
    page = ""
    for _ in range(MAX_FRAMES + 1):
        page = frame(f"a{page}")
    parsed = parse(page)
    assert (parsed.text, parsed.warnings) == ("a" * MAX_FRAMES + "no frames", ["frame-limit"])
