"""LaTeX and Markdown made into plain text."""

import re

from sumgolf.checking.verdict import LONGEST_ANSWER, Rejection

_COMMANDS = {
    **dict.fromkeys(("times", "cdot", "ast"), "×"),
    **dict.fromkeys(("div", "slash"), "÷"),
    **dict.fromkeys(("to", "rightarrow", "Rightarrow", "implies", "\\", "newline"), "\n"),
    **dict.fromkeys(("left", "right", "big", "Big", "bigg", "Bigg"), ""),
    **dict.fromkeys(("bigl", "bigr", "Bigl", "Bigr", "biggl", "biggr", "Biggl", "Biggr"), ""),
    **dict.fromkeys(("quad", "qquad", "displaystyle", *",;:! ()"), " "),
    **dict.fromkeys("[]", "\n"),
    **dict.fromkeys(("mod", "bmod", "%"), "%"),
    **{"{": "(", "}": ")", "approx": "≈", "sqrt": "√", "ne": "≠", "neq": "≠"},
}

# What a command's braces turn into: the opening, then each closing in turn.
_GROUPS = {
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac"), ("((", ")/", "))")),
    **dict.fromkeys(("text", "textbf", "textit", "textrm", "textsf", "texttt", "mbox"), (" ", " ")),
    **dict.fromkeys(("mathrm", "mathbf", "mathit", "mathsf", "mathtt", "boldsymbol"), (" ", " ")),
    **dict.fromkeys(("bm", "underline", "emph", "boxed", "fbox"), (" ", " ")),
    "": ("(", ")"),
}

_TOKEN = re.compile(r"<[|｜][\w▁]+[|｜]>|<end_of_[a-z]+>")  # with which a model ends and pads
_FILLER = re.compile(r"(?<![A-Za-z\s.,'])[A-Za-z\s.,']{1000,}+")
_NOISE = re.compile(r"\\(?:begin|end|color)\{[a-z*]+\}|```[a-z]*|[`$&]|^[-*_]{3,}+$|^> ", re.M)
_TIE = re.compile(r"(?<!~)~(?!~)")  # LaTeX's space; two strike out
_COLOUR = re.compile(r"\\(?:text)?color\{\w+\}(?=\{)")
_TABLE_ROW = re.compile(r"^\|.*\|$", re.M)
_LIST = re.compile(r"(?<=:)(?>(?:\s*\n *+[-*] .*)+)")  # after a colon, even one dash is a bullet
_BULLET = re.compile(r"^ *+[-*] (?=.*= ?[0-9])", re.M)
_ITALIC = re.compile(
    r"(?:^|(?<=[A-Za-z:] ))(\*|__?)(?![ *])(.{1,100}?)(?<![ *])\1(?= ?(?:$|[.,=]|[A-Za-z]{2}))",
    re.M,
)
_BOLD = re.compile(r"\*\*(?!(?<=[0-9)]..)[-0-9(]|(?<=[0-9)] ..) [-0-9(])")  # or else a power
_SIMPLE_FRACTION = re.compile(r"\\[dtc]?frac ?(\{[0-9]+\}|[0-9]) ?(\{[0-9]+\}|[0-9])")
_LATEX = re.compile(rf"(?:\\?({'|'.join(filter(None, _GROUPS))}) ?)?\{{|\}}|\\([A-Za-z]+|.)")


def tail(text: str) -> str:
    """The last sentences of a text, as many as an answer may be long."""
    end = _unpadded(text)[-LONGEST_ANSWER - 1 :]
    return (
        end
        if len(end) <= LONGEST_ANSWER
        else re.split(r"[a-z]\.\s|\n\n|[a-z]\n", end, maxsplit=1)[-1]
    )


def _unpadded(text: str) -> str:
    """A text without special tokens and, if it is too long, with less of what holds no number."""
    text = _TOKEN.sub(" ", text)
    if len(text) <= LONGEST_ANSWER:
        return text
    return _FILLER.sub(lambda run: run[0][:200] + run[0][-200:], text)


def plain_text(text: str) -> str:
    """The text without its markup."""
    if len(text := _unpadded(text)) > LONGEST_ANSWER:
        raise Rejection("unreadable", f"the limit is {LONGEST_ANSWER:,} characters in an answer")
    text = _ITALIC.sub(r"\2", _BOLD.sub("", text.replace("\\*", "×")))
    text = _LIST.sub(lambda items: _BULLET.sub("", items[0]), text)
    text = _TABLE_ROW.sub(lambda row: row[0].replace("|", ";"), text)
    text = _NOISE.sub(" ", _COLOUR.sub(r"\\text", text))
    if "\\" not in text and "}" not in text:
        return text
    text = _SIMPLE_FRACTION.sub(lambda m: f"({m[1].strip('{}')}/{m[2].strip('{}')})", text)
    return _without_latex(_TIE.sub(" ", text) if "\\" in text else text)


def _without_latex(text: str) -> str:
    """Rewrite commands and braces in one pass, with a stack of the closings that are owed."""
    owed: list[tuple[str, ...]] = []
    denominator: tuple[str, ...] = ()

    def rewrite(match: re.Match[str]) -> str:
        nonlocal denominator
        if match[2]:
            return _COMMANDS.get(match[2], match[0])
        if match[0] != "}":
            group = _GROUPS[match[1] or ""]
            owed.append(denominator or group[1:])
            denominator = ()
            return group[0]
        closings = owed.pop() if owed else (" ",)
        denominator = closings[1:]
        return closings[0]

    return _LATEX.sub(rewrite, text)
