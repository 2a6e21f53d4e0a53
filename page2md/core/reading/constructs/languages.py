"""The language of a code block, as its highlighter or a wrapper names it."""

import re
from typing import Final

from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag

# A class that says that it names a language.
_NAMING_CLASS: Final = re.compile(
    rb"(?:^|\s)(?:language[-_]|lang[-_:]|highlight-(?:source-|text-)?|mw-highlight-lang-|brush:\s*"
    rb"|code-lang-|code-language-|ltx_lst_language_)([\w+#.-]+)"
)
# Any other class counts only if it is a name that we know, perhaps after one of these.
_PREFIX: Final = re.compile(rb"^(?:sp|src|type|source|syntax|code|hljs|cm-s|sh)[-_]")
_KNOWN: Final = frozenset(
    b"""
    ada apache asm awk bash bat c c# c++ clojure cmake cmd coffeescript console cpp crystal cs
    csharp css cuda dart diff docker dockerfile ebnf elisp elixir elm emacs-lisp erlang fish
    fortran fsharp glsl go golang gradle graphql groovy haskell hcl html http ini java javascript
    js json jsonc jsx julia kotlin latex less lisp lua makefile markdown matlab mermaid nginx nim
    nix objc objectivec ocaml pascal perl php powershell prolog protobuf py pycon python python3
    r racket rb ruby rust sass scala scheme scss sh shell solidity sql svelte swift tcl terraform
    toml ts tsx typescript vb verilog vhdl vim vue xml yaml yml zig zsh
    """.split()
)
_NO_LANGUAGE: Final = frozenset(
    b"auto default false generic none nohighlight null undefined unknown".split()
)
# What follows `highlight-` or `language-` in the class of a wrapper, and is no language of code.
_NOT_CODE: Final = re.compile(
    rb"(?:ar|cn|da|de|el|en|es|fi|fr|he|hi|hu|id|it|ja|ko|nl|no|pt|ro|ru|sv|th|tr|uk|vi|zh)(?:[-_].*)?"
    rb"|(?:block|box|code|container|content|line|name|rouge|select|switch|tab|wrap).*"
)
_OTHER_ATTRIBUTES: Final = re.compile(
    rb"""\s(?:language|data-(?:code|enlighter|highlight|tagsearch)-lang(?:uage)?)=["']?([\w+#.-]+)"""
    rb"""|\sdata-syntaxhighlighter-params=["'][^"']*brush:\s*([\w+#.-]+)"""
    rb"""|--en-(?:syntax|codeblock)Language:\s*([\w+#.-]+)"""
)


def language_of(tag: Tag) -> bytes:
    """The language that this element names, or nothing."""
    if tag.attribute_count == 0:
        return b""
    classes = tag.value(attrs.CLASS).lower()
    for name in _NAMING_CLASS.findall(classes):
        if _is_language(name):
            return _without_scope(name, classes)
    for name in (tag.value(attrs.DATA_LANGUAGE), tag.value(attrs.DATA_LANG), _other_name(tag)):
        if _is_language(name.lower()):
            return name.lower()
    for word in classes.split():
        name = _PREFIX.sub(b"", word)
        if name in _KNOWN:
            return name
    return b""


def _is_language(name: bytes) -> bool:
    return name != b"" and name not in _NO_LANGUAGE and _NOT_CODE.fullmatch(name) is None


def _without_scope(name: bytes, classes: bytes) -> bytes:
    """GitHub names a grammar, such as `highlight-text-html-basic`."""
    if b"highlight-source-" in classes or b"highlight-text-" in classes:
        return name.partition(b"-")[0]
    return name


def _other_name(tag: Tag) -> bytes:
    if tag.has(attrs.LANG) and (tag.name == tags.PRE or tag.name == tags.CODE):
        return tag.value(attrs.LANG)
    match = _OTHER_ATTRIBUTES.search(tag.source, tag.name_end, tag.end)
    return b"" if match is None else match[1] or match[2] or match[3]
