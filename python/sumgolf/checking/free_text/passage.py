"""Narrowing free text to the passage that holds its final answer."""

import re
from typing import NamedTuple

from sumgolf.checking.free_text.markup import plain_text
from sumgolf.checking.free_text.prose import stands_apart
from sumgolf.checking.verdict import Rejection
from sumgolf.game.puzzle import Value

_LABEL = (
    r"\banswer(?: is)? ?[:：=]|答案[是为]?[:：]|答案[是为]"
    r"|\banswer is(?=\s*+(?:[^a-z]|impossible|unknown|no\b))"
    r"|^#+ (?:final )?answer\b|^(?:final )?answer [-–—] "
)
_MARK = re.compile(rf"<boxed>|{_LABEL}", re.I | re.M)
_MARKED_VALUE = re.compile(
    rf"(?:(?:{_LABEL})\s*+(?:<boxed>)?|<boxed>) *+(-?[0-9/]++) *+(?:</boxed>|\.?$|\. )", re.I | re.M
)
_BOXED_CLAIM = re.compile(r"=\s*+<boxed>([^<]*+)</boxed>")
_THOUGHT = re.compile(r"<think(?:ing)?>")
_END_OF_THOUGHT = re.compile(r"</think(?:ing)?>")
_TAG = re.compile(r"<(/?)(?:final_)?answer>", re.I)


class Passage(NamedTuple):
    """A part of a text, whether a mark calls it the answer, and what follows its box or tags."""

    text: str
    marked: bool
    sequel: str = ""


def spoken(text: str) -> str:
    """A text without its markup and its thoughts, finished or not."""
    text = _THOUGHT.split(_END_OF_THOUGHT.split(text)[-1])[0]
    return _BOXED_CLAIM.sub(r"= \1", plain_text(text))


def without_marked_target(text: str, target: Value) -> str:
    """A text without the likes of `Answer: 24`, which only repeat the target."""
    return _MARKED_VALUE.sub(lambda match: "\n" if match[1] == str(target) else match[0], text)


def final_passage(text: str) -> Passage:
    """What the last answer tags hold, with any answer marked after them; else the last marked."""
    tagged = _tagged(text)
    if tagged is None:
        return _last_marked(text)
    inner, later = _last_marked(tagged.text), _last_marked(tagged.sequel)
    answers = f"{inner.text};\n{later.text}" if later.marked else inner.text
    return Passage(answers, True, f"{inner.sequel}\n{tagged.sequel}")


def _tagged(text: str) -> Passage | None:
    """What the last filled pair of answer tags holds; else what follows an unclosed one."""
    start, pair = None, None
    for tag in _TAG.finditer(text):
        if not tag[1]:
            start = tag.end()
        elif start is not None:
            if pair is None or text[start : tag.start()].strip():
                pair = start, tag
            start = None
    if pair:
        return Passage(text[pair[0] : pair[1].start()], True, text[pair[1].end() :])
    return None if start is None else Passage(text[start:], True)


def _last_marked(text: str) -> Passage:
    """What the last box holds or the last label leads, whichever is later; else all the text."""
    marks = list(_MARK.finditer(text))
    if not marks:
        return Passage(text, False)
    mark = marks[-1]
    inside, _, sequel = text[mark.end() :].partition("</boxed>")
    lead = text[marks[-2].end() if len(marks) > 1 else 0 : mark.start()]
    if inside.isdigit() and lead.rstrip(" ").endswith("\n"):
        lead = ""  # a number boxed on a line of its own continues nothing
    if mark[0] == "<boxed>" and not stands_apart(lead, sequel):
        raise Rejection("unreadable", "the box holds only a part of a calculation")
    return Passage(inside, True, sequel)
