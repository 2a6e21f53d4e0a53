"""Forms, with their fields, the fields' labels, and their buttons."""

from typing import Final, final

from page2md.core.base.buffers import Quota, collapsed
from page2md.core.collectors.addresses import Addresses
from page2md.core.collectors.place import (
    CHOICES,
    CODE,
    Collector,
    Follower,
    Place,
    TextOf,
    optional,
    value_size,
)
from page2md.core.html import attrs, tags
from page2md.core.html.tag import IN_MATHML, IN_SVG, Tag
from page2md.findings import Facts, Form, FormField

MAX_FORMS: Final = 200
MAX_CONTROLS: Final = 5_000  # fields and buttons, in all forms
MAX_LABELS: Final = 5_000
MAX_BYTES: Final = 1 << 20

_ELEMENTS: Final = [tags.FORM, tags.LABEL, tags.INPUT, tags.SELECT, tags.TEXTAREA, tags.BUTTON]


@final
class _Caption:
    """The text of a label or a button, known once it has ended."""

    def __init__(self, text: str) -> None:
        self.text = text


@final
class _Open(Follower):
    """Tells whether its element has ended."""

    def __init__(self) -> None:
        super().__init__(-1)
        self.is_open = True

    def end(self) -> None:
        self.is_open = False


@final
class FormCollector(Collector):
    def __init__(self, addresses: Addresses) -> None:
        self._form_quota: Final = Quota("forms", MAX_FORMS, MAX_BYTES)
        self._control_quota: Final = Quota("forms.fields", MAX_CONTROLS, MAX_BYTES)
        self._label_quota: Final = Quota("forms.labels", MAX_LABELS, MAX_BYTES)
        super().__init__(_ELEMENTS, 0, [self._form_quota, self._control_quota, self._label_quota])
        self.is_scoped = True
        self._addresses: Final = addresses
        self._forms: Final[list[Form]] = []
        self._open_forms: Final[list[tuple[_Open, Form]]] = []
        self._open_label: tuple[_Open, _Caption] | None = None  # one that has no `for`
        self._labels_by_id: Final[dict[str, _Caption]] = {}
        self._fields: Final[list[tuple[FormField, _Caption | None]]] = []
        self._buttons: Final[list[tuple[Form, _Caption]]] = []

    def open(self, tag: Tag, place: Place) -> None:
        if tag.flags & (IN_SVG | IN_MATHML):
            return
        while self._open_forms and not self._open_forms[-1][0].is_open:
            self._open_forms.pop()
        if tag.name == tags.FORM:
            self._add_form(tag, place)
        elif tag.name == tags.LABEL:
            self._add_label(tag, place)
        elif self._open_forms and self._control_quota.has_room():
            self._add_control(tag, place, self._open_forms[-1][1])

    def report(self, facts: Facts) -> None:
        for field, around in self._fields:
            named = self._labels_by_id.get(field.id or "")
            field.label = (
                (named.text if named else "") or (around.text if around else "") or field.label
            )
        for form, caption in self._buttons:
            form.buttons.append(caption.text)
        self._buttons.clear()
        facts.forms = self._forms

    def _add_form(self, tag: Tag, place: Place) -> None:
        action = form_action(tag.value(attrs.ACTION), self._addresses)
        if not self._form_quota.admit(len(action) + tag.end - tag.start):
            return
        method = (tag.find(b"method") or b"").decode().lower()
        form = Form(
            action.decode() or None,
            method if method in ("post", "dialog") else "get",
            optional(tag, attrs.ID),
            optional(tag, attrs.NAME),
            [],
            [],
            place.hidden_mark(),
        )
        self._forms.append(form)
        self._open_forms.append((_followed(place), form))

    def _add_label(self, tag: Tag, place: Place) -> None:
        target = tag.value(attrs.FOR)
        if not self._label_quota.admit(len(target)):
            return
        caption = _Caption("")
        place.follow(TextOf(caption, self._label_quota, CODE | CHOICES))
        if target:
            self._labels_by_id.setdefault(target.decode(), caption)
        else:
            self._open_label = (_followed(place), caption)

    def _add_control(self, tag: Tag, place: Place, form: Form) -> None:
        kind = tag.value(attrs.TYPE).strip().lower().decode() or "text"
        spoken = collapsed(tag.value(attrs.ARIA_LABEL))
        if tag.name == tags.BUTTON:
            self._add_button(form, spoken, place)
        elif tag.name == tags.INPUT and kind in ("submit", "reset", "button", "image"):
            shown = collapsed(tag.value(attrs.ALT if kind == "image" else attrs.VALUE))
            self._add_button(form, shown or spoken, place)
        elif self._control_quota.admit(tag.end - tag.start - value_size(tag, attrs.VALUE)):
            attributes = tag.attributes()
            field = FormField(
                tag.name_text(),
                kind,
                attributes.get("name"),
                attributes.get("id"),
                attributes.get("autocomplete"),
                attributes.get("placeholder"),
                "required" in attributes,
                spoken or None,
            )
            form.fields.append(field)
            label = self._open_label
            is_wrapped = label is not None and label[0].is_open and kind != "hidden"
            self._fields.append((field, label[1] if label is not None and is_wrapped else None))

    def _add_button(self, form: Form, fallback: str, place: Place) -> None:
        if self._control_quota.admit(len(fallback)):
            caption = _Caption(fallback)
            place.follow(TextOf(caption, self._control_quota))
            self._buttons.append((form, caption))


def form_action(written: bytes, addresses: Addresses) -> bytes:
    """A form that names no address sends to its own page, whatever `<base>` says."""
    return addresses.absolute(written) if written.strip() else addresses.page


def _followed(place: Place) -> _Open:
    element = _Open()
    place.follow(element)
    return element
