"""Telling calculations, and the plain claim that there is no solution, from the words around them.

Only a plain word or a stop ends a calculation. Any other symbol, and any word that names an
operation, stays with it and makes it unreadable, so a fragment is never taken for the whole.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sumgolf.checking.notation import normalize, statements
from sumgolf.game.puzzle import Puzzle, Value

NEARBY = 80  # characters

_EMOJI = "[✅✓✔✨⭐\U0001f300-\U0001f51e\U0001f520-\U0001faff]"  # but for the keycap 10
_REMARK = re.compile(r"(?<!\S)\((?!left|remaining|sqrt)([A-Za-z]{2}[^()\n]*+)\)")
_CLAIM_WITH_REMARK = re.compile(r"(= ?[0-9]++)(?:!+|(?= \()| ?[-–](?= [A-Za-z]{2}))")
_PUNCTUATION = re.compile(
    r"</?[A-Za-z]+>|^#+ "
    r"|(?<=[A-Za-z:] )[0-9.]{1,5} ?%(?! ?(?:of|[-+*/0-9(]))"  # a confidence
    r"|(?<=[^\W\d]):|(?<=\S):(?=\s)"  # `8:3` and `8 : 3` divide
    r"|'(?![st]\b)|[\"“”?：！…]|—(?= ?[A-Za-z]{2})"
    rf"|^{_EMOJI}|{_EMOJI}(?! ?[0-9(])"
    r"|\b(?:result|expression|equation|solution|target|total|sum|product) ?=|^ ?[a-z] ?="
    r"|\b(?:numbers|digits|cards) [0-9]++[-–][0-9]++(?! ?[-+*/×÷=])",  # a range
    re.I | re.M,
)
_HAN = re.compile(r"[\u4e00-\u9fff]+")

# An operation in words reaches over the small words and commas that part it from its operands.
_OPERATION_IN_WORDS = re.compile(
    r"(?:[,\n] ?|\b(?:and|then|to|the|take|more) ){0,4}\b(plus|minus|times|over|less|mod|twice|half"
    r"|(?:divid|multipli|squar|cub|doubl|halv|rais)ed|negative|root|sqrt|factorial|power|away|than"
    r"|[0-9]+(?:nd|rd|th)|(?:add|subtract|multiply|divide)(?![^.\n]{0,80}=))"
    r"\b(?: (?:[0-9]+ )?(?:of|by|from|to)\b)?|\b(not)\b",
    re.I,
)
_PLAIN_WORD = re.compile(
    r"(?!\w*[加减乘除倍根]|\w*[平立次]方)"
    r"(?:[aAI]|[\u4e00-\u9fff]|(?:[0-9]+-)?[^\W\d_](?:[-'’/]?[^\W\d_])+)[!)]*"
)
_OPERATION = re.compile(r"[-+*/^%=]")
_NUMBER = re.compile(r"[0-9]+")
_LONE = re.compile(r"[0-9]+|[-+*/]")
_RETRACTION = (  # a clause that passes sentence on what came before it
    r"(?:^|[,.!?\n]) {0,4}(?:(?:but|actually) )?(?:(?:that|this|it|which) ?)?"
    r"(?:(?:is|was|['’]s|does) ?(?:wrong|incorrect|invalid|false|(?:not_?|n['’]t)"
    r"(?: ?[,.!]|$| (?:it|right|correct|valid|allowed|work|equal|the answer|[0-9])))"
    r"|(?:no|nope|wrong|incorrect|oops) ?(?:[,.!]|$))|[❌✗✘]|不对"
)
_goes_on = re.compile(r"\b(?:try|next|let(?! me know)|wait)\b", re.I).search
_CLAUSE = re.compile(r"[.!;:\n—。]|</?\w+>|\b(?:so|thus|therefore|hence|because|since)\b", re.I)
_CLAIM = re.compile(
    r"\b(?:impossible|unsolvable|(?:is ?n['’]t|not) (?:possible|solvable)"
    r"|(?:no|not have an?) (?:valid |possible |such )?(?:solution|way to|combination|expression)s?"
    r"|(?<!\bI )can(?:not|['’]t) (?:be )?(?:ma[dk]e|obtain|form|reach|achieve|solved))"
    r"|^ *+none[ .]*+$|无解",
    re.I | re.M,
)
_CONDITION = re.compile(r"n['’]t|\b(?:not|if|or +[a-z]|without|other|f(?:i|ou)nd|seems?)", re.I)
_DOUBT = r"\?|\b(?:but|however|unless|maybe|perhaps|probably|might|guess|wait)\b"

retracts = re.compile(_RETRACTION, re.I).search
doubts = re.compile(f"{_RETRACTION}|{_DOUBT}", re.I).search


class Calculation(NamedTuple):
    """A run of arithmetic, and the words between it and the next, with a comma for each stop."""

    text: str
    sequel: str


def unpunctuated(text: str) -> str:
    """Free text normalized, with a comma for each mark that only parts or adorns its phrases."""
    text = _CLAIM_WITH_REMARK.sub(r"\1,", _REMARK.sub(r",\1,", text))
    return normalize(_PUNCTUATION.sub(",", text))


def calculations(text: str) -> list[Calculation]:
    """The calculations in a free text. A lone number or sign counts at its start or after one."""
    found: list[tuple[str, list[str]]] = []
    parts = list(_statements(text))
    lone_counts = not (len(parts) > 1 and _NUMBER.fullmatch(" ".join(parts[1])))  # not in a list
    for runs in parts:
        is_calculation = False
        for run in runs:
            if _LONE.fullmatch(run):
                is_calculation = lone_counts and len(runs) == 1
            else:
                is_calculation = bool(_NUMBER.search(run) and _OPERATION.search(run))
            if is_calculation:
                found.append((run, []))
            elif found:
                found[-1][1].append(run)
        lone_counts = is_calculation
        if found:
            found[-1][1].append(",")
    return [Calculation(run, " ".join(words)) for run, words in found]


def first_statement(text: str, target: Value) -> str:
    """An unpunctuated text to the end of its first line or sentence that is not an early step."""
    for end in re.finditer(r"\n|\.(?![0-9])|\Z", text):
        result = re.search(r"= ?([-0-9/.]++)[ ,]*+\Z", text[: end.start()][-NEARBY:])
        if not result or result[1] == str(target):
            text = text[: end.start()]
            break
    answer, *remark = re.split(r", ?(?=[A-Za-z]{2})", text, maxsplit=1)
    return (text if set(_NUMBER.findall(str(remark))) - {str(target)} else answer).strip(" ,")


def is_unfinished(text: str, last: Calculation) -> bool:
    """Whether a text ends in asking about its last calculation, or amid further work."""
    if text.rstrip().endswith("?"):
        return not re.search(r", [^,]", last.sequel)
    return bool(_goes_on(last.sequel)) and not re.search(r"[^.][.!。]\Z", text.rstrip()[-2:])


def stands_apart(before: str, after: str) -> bool:
    """Whether what is between two texts is a whole side, and no operand of theirs."""
    after = after[:NEARBY].partition("</")[0]
    runs = (run for runs in _statements(f"{before} □ {after}") for run in runs if "□" in run)
    return all("□" in map(str.strip, run.split("=")) for run in runs)


def _statements(text: str) -> Iterator[list[str]]:
    """Each statement, as its runs of plain words and of everything else."""
    text = _HAN.sub(r" \g<0> ", unpunctuated(text))
    for statement in statements(_OPERATION_IN_WORDS.sub(r" \1\2_ ", text)):  # no plain word now
        yield [" ".join(words) for _, words in groupby(statement.split(), _is_plain)]


def _is_plain(word: str) -> bool:
    return _PLAIN_WORD.fullmatch(word) is not None and word.rstrip("!)")[-1].isalpha()


def around_claim(text: str, puzzle: Puzzle) -> tuple[str, str] | None:
    """The text before and after the last claim of no solution, if that is made without reserve."""
    *_, claim = None, *_CLAIM.finditer(text)
    if claim is None:
        return None
    before, after = text[: claim.start()], text[claim.end() :]
    lead, rest = _CLAUSE.split(before)[-1], _CLAUSE.split(after, maxsplit=1)[0]
    clause = f"{lead} it {rest}"
    hand, target = (set(_NUMBER.findall(str(part))) for part in puzzle)
    is_ours = set(_NUMBER.findall(clause)) in (set(), target, hand, hand | target)
    if not is_ours or _CONDITION.search(clause) or doubts(f"{lead}.{after}"):
        return None
    return before, f"it{after}"
