"""The record of an element that holds blocks: all that `main` knows of the markup."""

from typing import final

from mypy_extensions import i64, mypyc_attr


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Container:
    def __init__(self, parent: "Container | None", regions: i64) -> None:
        self.parent = parent
        self.regions = regions
        self.depth: i64 = i64(0) if parent is None else parent.depth + 1
        self.name: i64 = 0
        self.is_menu = False  # then the elements inside it get no record of their own
        self.open_inside: i64 = 0  # how many of those are open
        self.own_roles: i64 = 0
        self.nearby_roles: i64 = 0  # its own and its parent's
        self.roles: i64 = 0  # its own and all its ancestors'
        self.furniture_depth: i64 = 0  # of the nearest element with a furniture role; 0 if none
        self.classed_depth: i64 = 0  # of the nearest with a class or a role
        self.indent: i64 = 0  # among posts, how far it is set in, in any unit
        self.near: i64 = 0  # the weights of its words, and what it inherits
        self.far: i64 = 0
        self.worst_weight: i64 = 0  # of any one element down to it
        self.label: i64 = 0  # a hash of its name and the first word of its class
        self.shape: i64 = 0  # of its label and its parent's
        self.path: i64 = 0  # of all the labels down to it

    def is_classed(self) -> bool:
        """Whether it has a class or a role of its own."""
        return self.classed_depth == self.depth

    def is_inside(self, other: "Container") -> bool:
        """Whether it is that container, or a descendant of it."""
        ancestor = self
        while ancestor.depth > other.depth and ancestor.parent is not None:
            ancestor = ancestor.parent
        return ancestor is other
