"""Finding the final answer in free text."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from sumgolf.target.checker.markup import plain_text
from sumgolf.target.checker.notation import normalize, statements

_LONGEST_CHAIN = 16  # steps, when they have to be picked out of prose
_LONGEST_STEP = 200  # characters, likewise

_TAG = re.compile(r"<(/?)answer>", re.I)
_BOXED_CLAIM = re.compile(r"=\s*+<boxed>([^<]*+)</boxed>")
_MARK = re.compile(r"<boxed>|\banswer(?: is)? ?[:：=]|^#+ (?:final )?answer\b", re.I | re.M)
_PUNCTUATION = re.compile(
    r"</?[A-Za-z]+>"
    r"|(?<=[A-Za-z]):|(?<=\S):(?=\s)"  # `8:3` and `8 : 3` divide
    r"|'(?!t\b)|[\"“”?：✅✓✔]"
)
_CLAIM_WITH_REMARK = re.compile(r"(= ?[0-9]++)(?:!+|(?= \())")
_ARITHMETIC_WORD = re.compile(r"[0-9]|^(?:[-+*/()\[\]=^%!≠<>]+|mod|sqrt)$")
_OPERATION = re.compile(r"[-+*/^%!]|sqrt|mod")
_ANNOUNCEMENT = re.compile(r"\b(?:answer|expression|solution) is$|^solution$", re.I)
_REFUSAL = re.compile(
    r"(?<!not )\b(?:impossible|unsolvable|not (?:possible|solvable)|^none\b"
    r"|no (?:\w+ )?(?:solution|way|combination|expression)|not have an? (?:solution|combination)"
    r"|(?:cannot|can['’]t) (?:be )?(?:used to )?(?:obtain|ma[kd]e|form|reach|solve|achieve|get))",
    re.I,
)


def candidates(text: str) -> Iterator[str]:
    """What the final answer may be, normalized: the whole passage, a part of it, or a chain."""
    passage, labelled = _final_passage(plain_text(text))
    passage = _CLAIM_WITH_REMARK.sub(r"\1,", passage)
    passage = normalize(_PUNCTUATION.sub(",", passage))
    yield passage
    phrases = list(_phrases(passage))
    stated = [phrase for phrase in phrases if _is_calculation(phrase) or _REFUSAL.search(phrase)]
    announced = [phrase for before, phrase in pairwise(phrases) if _ANNOUNCEMENT.search(before)]
    if stated:
        final = stated[0] if labelled else [*stated, *filter(_is_calculation, announced)][-1]
        yield final if _is_calculation(final) else "impossible"
    elif announced:
        yield announced[-1]
    steps = [phrase for phrase in stated if "=" in phrase and len(phrase) <= _LONGEST_STEP]
    if steps and steps[-1] is stated[-1]:
        for length in range(2, min(len(steps), _LONGEST_CHAIN) + 1):
            yield ",".join(steps[-length:])


def _final_passage(text: str) -> tuple[str, bool]:
    """The part of a text that holds its answer, and whether a label such as `Answer:` leads it."""
    text = _BOXED_CLAIM.sub(r"= \1", _tagged(text.rpartition("</think>")[2]))
    marks = list(_MARK.finditer(text))
    if not marks:
        return text, False
    return text[marks[-1].end() :].partition("</boxed>")[0], marks[-1][0] != "<boxed>"


def _tagged(text: str) -> str:
    """What the last pair of answer tags holds; failing that, what follows an unclosed one."""
    start, closed = None, None
    for tag in _TAG.finditer(text):
        if not tag[1]:
            start = tag.end()
        elif start is not None:
            start, closed = None, text[start : tag.start()]
    return text[start:] if closed is None else closed


def _phrases(text: str) -> Iterator[str]:
    """Runs of prose and runs of arithmetic. Whole words are kept, so `log(8)` is never `(8)`."""
    for statement in statements(text):
        for _, words in groupby(statement.split(), _is_arithmetic):
            yield " ".join(words)


def _is_arithmetic(word: str) -> bool:
    return _ARITHMETIC_WORD.search(word) is not None


def _is_calculation(phrase: str) -> bool:
    return any(map(str.isdigit, phrase)) and _OPERATION.search(phrase) is not None
