"""What a tar's links lead to. A link names a member that has gone by, so the tar is read again."""

from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from page2md.batch.sources.extents import Extent, copied
from page2md.batch.sources.tar import TarLink, TarMember, member_path, tar_members
from page2md.options import Limits
from page2md.transfer.byte_stream import ByteStream, Damage
from page2md.transfer.compression import unpacked

_MAX_HOPS = 8
_KEPT_OF_A_PIPE = 256 << 20


def with_start_kept(chunks: Iterator[bytes], copy: IO[bytes], limits: Limits) -> Iterator[bytes]:
    """Copies a piped tar as it goes. Few have links, so its size or a full disk ends only that."""
    room = min(_KEPT_OF_A_PIPE, limits.max_spill)
    for chunk in chunks:
        try:
            if (room := room - len(chunk)) >= 0:
                copy.write(chunk)
        except OSError:
            room = -1
        yield chunk


def link_targets(
    links: dict[str, TarLink], tar: Extent, limits: Limits
) -> Iterator[tuple[TarLink, Extent | None]]:
    """Each link, with its file if that is found. `links` are keyed by their own paths."""
    by_target: dict[str, list[TarLink]] = {}
    for link in links.values():
        target = link.target
        for _ in range(_MAX_HOPS):
            target = links[target].target if target in links else target
        by_target.setdefault(target, []).append(link)
    with suppress(Damage):  # the first reading has reported it
        for member in tar_members(ByteStream(unpacked(tar.chunks()))) if links else ():
            if isinstance(member, TarMember) and (path := member_path(member.name)) in by_target:
                with copied(member.body, limits) as file:
                    yield from ((link, file) for link in by_target.pop(path))
                if not by_target:
                    return
    for unfound in by_target.values():
        yield from ((link, None) for link in unfound)
