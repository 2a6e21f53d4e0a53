"""The size of a section as a caller gives it: in characters, or in the tokens of a model."""

import os
from dataclasses import dataclass
from functools import lru_cache

from page2md.core.markdown.sections.budget import Budget, Length
from page2md.errors import OptionError, missing_extra


class _Default(int):
    """A number that can be told from the same one given by a caller."""


DEFAULT_MAX_CHARS = _Default(4000)

_LEAST_SIZE = 10  # room for a code fence around a character
_MOST_CHARS_A_TOKEN = 32  # so that memory is bounded in characters too


@dataclass(frozen=True)
class SectionSize:
    """With `max_tokens`, `max_chars` holds as well, but only if it is given."""

    max_chars: int = DEFAULT_MAX_CHARS
    max_tokens: int | None = None
    tokenizer: str | os.PathLike[str] | None = None
    length: Length | None = None

    def budget(self) -> Budget:
        """Raises an OptionError if the values do not go together."""
        _check_size("max_chars", self.max_chars)
        if self.max_tokens is None:
            if self.tokenizer is not None or self.length is not None:
                given = "tokenizer" if self.length is None else "length"
                raise OptionError(f"`{given}` counts tokens, so it needs `max_tokens`")
            return Budget(int(self.max_chars))
        _check_size("max_tokens", self.max_tokens)
        is_default = isinstance(self.max_chars, _Default)
        max_chars = _MOST_CHARS_A_TOKEN * self.max_tokens if is_default else self.max_chars
        return Budget(max_chars, self.max_tokens, self._length())

    def _length(self) -> Length:
        if self.length is None:
            if not isinstance(self.tokenizer, str | os.PathLike):
                raise OptionError("`max_tokens` needs `tokenizer`: a Hugging Face name or a file")
            return _token_counter(os.fspath(self.tokenizer))
        if self.tokenizer is not None:
            raise OptionError("give `tokenizer` or `length`, not both")
        if not callable(self.length):
            raise OptionError(f"`length` must be a function of a str, not {self.length!r}")
        return self.length


def _check_size(name: str, size: object) -> None:
    if not isinstance(size, int) or not _LEAST_SIZE <= size < 1 << 40:
        raise OptionError(f"`{name}` must be a number, {_LEAST_SIZE} or more, not {size!r}")


@lru_cache(maxsize=4)
def _token_counter(name: str) -> Length:
    """It counts the special tokens too, such as [CLS], since they take room in the model."""
    try:
        from tokenizers import Tokenizer
    except ImportError as error:
        raise missing_extra("tokenizers", "`tokenizer`") from error
    path = os.path.join(name, "tokenizer.json") if os.path.isdir(name) else name
    is_file = os.path.exists(name) or name.endswith(".json")
    try:
        tokenizer = Tokenizer.from_file(path) if is_file else Tokenizer.from_pretrained(name)
    except Exception as error:  # the library raises plain Exceptions
        cause = " ".join(str(error).split())
        raise OptionError(f"cannot load the tokenizer {name!r}: {cause}") from error
    # Many files ask for both, which would make every text seem to have the same length.
    tokenizer.truncation = tokenizer.padding = None
    compiled = tokenizer.compile()
    return lambda text: len(compiled.encode(text).ids)
