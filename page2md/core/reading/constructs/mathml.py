"""MathML as TeX, for formulas that come without their source."""

import re
import unicodedata
from typing import Final

_COMMANDS: Final = dict(
    re.findall(
        r"(\S)(\w+)",
        """
        ∑sum ∏prod ∫int ∬iint ∮oint ⋃bigcup ⋂bigcap ∞infty ∂partial ∇nabla ±pm ∓mp ×times ÷div
        ⋅cdot ·cdot ∘circ ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim ≃simeq ≅cong ∝propto ≪ll ≫gg ∈in ∉notin
        ⊂subset ⊆subseteq ⊃supset ⊇supseteq ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧land ∨lor
        →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto …ldots ⋯cdots
        ⋮vdots ⋱ddots ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ⊕oplus ⊗otimes ⊥perp ∣mid
        ∥parallel ℏhbar ℓell ϵepsilon εvarepsilon ϕphi φvarphi αalpha βbeta γgamma δdelta ζzeta
        ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon χchi ψpsi ωomega
        ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega
        """,
    )
)
_SPELLINGS: Final = str.maketrans(
    {
        **{char: f"\\{name} " for char, name in _COMMANDS.items()},
        **{char: "\\" + char for char in "{}%#&$_"},
        **dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", ""),  # invisible operators
        "−": "-",
        "∗": "*",
        "′": "'",
        "\\": "\\backslash ",
        "\xa0": "\\ ",
    }
)
_TEXT_SPELLINGS: Final = str.maketrans({char: "\\" + char for char in "{}%#&$_"})
_FUNCTIONS: Final = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan|cot)h|cot|sec|csc|log|ln|exp|lim|max|min|sup|inf"
    r"|det|dim|gcd|arg|deg|ker|Pr"
)
_ACCENTS: Final = {
    **dict.fromkeys("^ˆ\u0302", "hat"),
    **dict.fromkeys("~˜\u0303", "tilde"),
    **dict.fromkeys("¯‾―\u0304", "overline"),
    **dict.fromkeys(["\\to", "\u20d7"], "vec"),
    "˙": "dot",
    "¨": "ddot",
    "⏞": "overbrace",
}
_FONTS: Final = {
    "bold": "mathbf",
    "double-struck": "mathbb",
    "fraktur": "mathfrak",
    "script": "mathcal",
}
_TAKES_LIMITS: Final = re.compile(r"\\(?:sum|prod|i*int|oint|big\w+|lim|max|min|sup|inf)\b")
_ATOM: Final = re.compile(r".|\\[a-zA-Z]+|[0-9.]+|\\[a-zA-Z]+\{[^{}]*\}")
_NEEDLESS_SPACE: Final = re.compile(r"(\\[a-zA-Z]+) (?![a-zA-Z])")
_SCRIPTS: Final = {
    "msub": "_",
    "msup": "^",
    "msubsup": "_^",
    "munder": "_",
    "mover": "^",
    "munderover": "_^",
}
TOKENS: Final = frozenset(["mi", "mn", "mo", "ms", "mtext"])


def tex_of(name: str, attributes: dict[str, str], parts: list[str]) -> str:
    """An element as TeX, from its children as TeX; or, for one of TOKENS, from its text."""
    if name in TOKENS:
        return _token(name, attributes.get("mathvariant", ""), "".join(parts))
    if name in _SCRIPTS and len(parts) == len(_SCRIPTS[name]) + 1:
        return _scripted(name, [part.strip() for part in parts])
    if name == "mfrac" and len(parts) == 2:
        if attributes.get("linethickness", "").rstrip("emptx") == "0":
            return f"{{{parts[0]} \\atop {parts[1]}}}"
        return f"\\frac{{{parts[0]}}}{{{parts[1]}}}"
    if name == "mroot" and len(parts) == 2:
        return f"\\sqrt[{parts[1]}]{{{parts[0]}}}"
    if name == "msqrt":
        return f"\\sqrt{{{''.join(parts)}}}"
    if name == "mfenced":
        inside = attributes.get("separators", ",").strip()[:1].join(parts)
        opening, closing = attributes.get("open", "("), attributes.get("close", ")")
        return opening.translate(_SPELLINGS) + inside + closing.translate(_SPELLINGS)
    if name == "mtable":
        return "\\begin{matrix}" + " \\\\ ".join(parts) + "\\end{matrix}"
    if name == "mtr" or name == "mlabeledtr":
        return " & ".join(parts)
    if name == "mspace":
        return "\\ "
    if name == "semantics" or name == "maction":
        return "".join(parts[:1])
    return "" if name == "mphantom" else "".join(parts)


def tidied(tex: str) -> str:
    return _NEEDLESS_SPACE.sub(r"\1", tex)


def _token(name: str, variant: str, text: str) -> str:
    if name == "mtext" or name == "ms":
        return f"\\text{{{text.translate(_TEXT_SPELLINGS)}}}" if text.strip() else "\\ "
    text = "".join([_unstyled(char) for char in text.strip()])
    if _FUNCTIONS.fullmatch(text):
        return f"\\{text} "
    tex = text.translate(_SPELLINGS)
    if variant in _FONTS:
        return f"\\{_FONTS[variant]}{{{tex}}}"
    return f"\\mathrm{{{tex}}}" if len(text) > 1 and text.isalpha() else tex


def _unstyled(char: str) -> str:
    """A mathematical italic letter as the plain one, which TeX sets in italics anyway."""
    return unicodedata.normalize("NFKC", char) if "\U0001d434" <= char <= "\U0001d467" else char


def _scripted(name: str, parts: list[str]) -> str:
    base = parts[0]
    if name == "mover" and parts[1] in _ACCENTS:
        return f"\\{_ACCENTS[parts[1]]}{{{base}}}"
    if name in ("mover", "munder") and not _TAKES_LIMITS.match(base):
        return f"\\{name[1:]}set{{{parts[1]}}}{{{base}}}"
    tex = base if _ATOM.fullmatch(base) or base.endswith((")", "]")) else f"{{{base}}}"
    for sign, script in zip(_SCRIPTS[name], parts[1:], strict=True):
        tex += sign + (script if len(script) == 1 and script.isalnum() else f"{{{script}}}")
    return tex
