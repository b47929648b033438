"""The last answer that a text marks as one: in tags, in a box or after a label."""

import re
from typing import Literal, NamedTuple

from sumgolf.checking.free_text.markup import plain_text
from sumgolf.checking.verdict import LONGEST_ANSWER, Rejection

_MOST_EMPTY_MARKS = 8
_OPEN_THOUGHT = re.compile(r"<think(?:ing)?>.*?(?=<answer>|\Z)", re.S)
_LABEL = (
    r"\banswer[*_]*+(?: is)? ?[:：=](?: ?\})?|答案[是为]?[:：]|答案[是为]"
    r"|\banswer is(?=[\W_]{0,40}+(?:[0-9]|(?<=\\)[a-z]|impossible|unknown|no\b))"
    r"|^#++ [*_]*+(?:final )?answer\b|^(?:final )?answer [-–—] "
)
_MARK = re.compile(
    r"(?=[<\\=答#af])(?:(?P<tags><(?:final_)?answer>)|(?P<box>\\(?:boxed|fbox) ?\{)"
    rf"|(?P<label>{_LABEL})|=[\s$]*+\\boxed\{{[-0-9 ]*+\}})",  # the last is only a claimed value
    re.I | re.M,
)
_IN_EVERY_MARK = re.compile(r"wer|WER|\\boxed|\\fbox|答")  # far quicker to search for
_CLOSING_TAG = re.compile(r"</(?:final_)?answer>", re.I)


class Mark(NamedTuple):
    """What a mark holds, without markup, and where it stands. A label holds all that follows."""

    kind: Literal["tags", "box", "label"]
    text: str
    start: int
    end: int


def without_thoughts(text: str) -> str:
    """A text without its thoughts. One that has no opening was opened by the prompt."""
    *ended, rest = re.split(r"</think(?:ing)?>", text)
    said: list[str] = []
    for part in ended:
        if thought := re.search(r"<think(?:ing)?>", part):
            said.append(part[: thought.start()])
        else:
            said.clear()
    return "\n".join([*said, _OPEN_THOUGHT.sub("\n", rest)])


def last_mark(text: str) -> Mark | None:
    """The mark that opens last, passing over empty ones, and unclosed tags after closed ones."""
    start = max(first.start() - 80, 0) if (first := _IN_EVERY_MARK.search(text)) else len(text)
    openings = [match for match in _MARK.finditer(text, start) if match.lastgroup]
    stop, empty = len(text), None
    for opening in reversed(openings[-_MOST_EMPTY_MARKS:]):
        mark = _read(opening, text[:stop])
        if mark.text.strip(" \n.:"):
            is_open = mark.kind == "tags" and not _CLOSING_TAG.search(text, mark.start, stop)
            if not (is_open and _CLOSING_TAG.search(text, 0, stop)):
                return mark
        elif mark.kind != "label":
            empty = mark
        stop = mark.start
    return empty


def _read(opening: re.Match[str], text: str) -> Mark:
    start, inside = opening.span()
    if opening["box"]:
        depth = 1
        for brace in re.compile("[{}]").finditer(text, inside):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                return Mark("box", plain_text(text[inside : brace.start()]), start, brace.end())
        raise Rejection("unreadable", "the box is never closed")
    closing = _CLOSING_TAG.search(text, inside)
    stop, end = closing.span() if closing else (len(text), len(text))
    if opening["label"] and stop - inside >= LONGEST_ANSWER:  # what follows must not spoil it
        ends = (text.rfind(end, inside, inside + LONGEST_ANSWER - 1) for end in ("\n", ". "))
        stop = max(ends) + 1 or stop
    held = plain_text((":" if opening["label"] else "") + text[inside:stop]).removeprefix(":")
    return Mark("tags" if opening["tags"] else "label", held, start, end)
