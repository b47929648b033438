"""Telling calculations, and the plain claim that there is no solution, from the words around them.

Only a plain word or a stop ends a calculation. Any other symbol, and any word that names an
operation, stays with it and makes it unreadable, so a fragment is never taken for the whole.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from sumgolf.checking.notation import normalize, statements
from sumgolf.game.puzzle import Puzzle

_NEARBY = 80  # characters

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
_VERB = r"(?:add|subtract|multiply|divide)"
_AFTER_OPERAND = (
    r"plus|minus|times|over|less|divided|multiplied|mod|modulo|squared|cubed|doubled|halved"
    r"|factorial|raised|power|take away|more than|to the(?= [0-9]+(?:nd|rd|th))"
    rf"|{_VERB}(?![^.\n]{{0,{_NEARBY}}}=)"
)
_BEFORE_OPERAND = (
    r"not|negative|half|twice|double|square|cube|root|sqrt|log|ln|exp|sin|cos|tan|abs|floor"
    rf"|{_VERB}(?= [0-9]+ (?:to|from|by) )"
)
_OPERATION_IN_WORDS = re.compile(
    rf"(?:(?:[,\n] ?|\b(?:and|then|all|to|the) ){{0,4}}\b({_AFTER_OPERAND})|\b({_BEFORE_OPERAND}))"
    r"\b(?: [0-9]+(?= (?:to|from|by) ))?(?: (?:of|by|from|to)\b)?",
    re.I,
)
_PLAIN_WORD = re.compile(
    r"(?!\w*[加减乘除倍根]|\w*[平立次]方)"
    r"(?:[aAI]|[\u4e00-\u9fff]|(?:[0-9]+-)?[^\W\d_](?:[-'’/]?[^\W\d_])+)[!)]*"
)
_OPERATION = re.compile(r"[-+*/^%=]")
_NUMBER = re.compile(r"[0-9]+")
_LONE = re.compile(r"[0-9]+|[-+*/]")
_RETRACTION = re.compile(
    r"\b(?:wrong|incorrect|invalid|false|mistake|correction|oops|scratch that|give up)\b"
    r"|(?:\bnot_?|n['’]t) (?:correct|right|valid|allowed|work|equal|the answer|[0-9])"
    r"|(?:^|[,.]) ?(?:no|nope) ?[,.!]|[❌✗✘错]|不对",
    re.I,
)
_CLAUSE = re.compile(r"[.!;:\n—。]|</?\w+>|\b(?=(?:so|thus|therefore|hence|because|since)\b)", re.I)
_CLAIM = re.compile(
    r"\b(?:impossible|unsolvable|(?:is ?n['’]t|not) (?:possible|solvable)"
    r"|(?:no|not have an?) (?:valid |possible |such )?"
    r"(?:solution|way(?= to)|combination|expression)s?(?: (?:is |are )?possible)?"
    r"|(?:cannot|can['’]t) (?:be (?:made|obtained|formed|reached|achieved|solved)"
    r"|(?:be used to )?(?:make|obtain|form|reach|achieve|get)(?= -?[0-9]| the target)))\b"
    r"|^ *+none[ .]*+$|无解",
    re.I | re.M,
)
_WORD = re.compile(r"or [/÷]|[0-9]+|[^\W\d]+(?:['’]s)?|\?")
_NEUTRAL = re.compile(
    r"so|thus|therefore|hence|actually|unfortunately|sorry|it(?:['’]s)?|there(?:['’]s)?|we|this"
    r"|these|that|the|is|are|has|have|do(?:es)?|exists?|can|answer|mathematically|to|of|for|from"
    r"|with|using|and|(?:make|obtain|form|reach|achieve|get|equal|give|solve|solution)s?|target"
    r"|given|numbers?|input|set|hand|cards|combination|puzzle|problem|all|four|each|exactly|once"
    r"|only|basic|standard|arithmetic|operations|operators|rules|under"
    r"|in|case|results?|create|will|allowed|permitted|provided|restrictions|or [/÷]",
    re.I,
)
_SECOND_THOUGHT = re.compile(
    r"\?|\b(?:but|however|unless|maybe|perhaps|probably|might|guess|sure|wait|actually)\b", re.I
)


class Calculation(NamedTuple):
    """A run of arithmetic, and whether the words between it and the next take it back."""

    text: str
    retracted: bool


def unpunctuated(text: str) -> str:
    """Free text normalized, with a comma for each mark that only parts or adorns its phrases."""
    text = _CLAIM_WITH_REMARK.sub(r"\1,", _REMARK.sub(r",\1,", text))
    return normalize(_PUNCTUATION.sub(",", text))


def calculations(text: str) -> list[Calculation]:
    """The calculations in a free text. A lone number or sign counts at its start or after one."""
    found: list[tuple[str, list[str]]] = []
    parts = list(_statements(text))
    opens_with_list = len(parts) > 1 and _NUMBER.fullmatch(" ".join(parts[1]))
    lone_counts = not opens_with_list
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
    return [Calculation(run, retracts(" ".join(words))) for run, words in found]


def retracts(text: str) -> bool:
    """Whether some words take back what came before them."""
    return _RETRACTION.search(text) is not None


def stands_apart(before: str, after: str) -> bool:
    """Whether what is between two texts is a whole side, and no operand of theirs."""
    before, after = before[-_NEARBY:].strip(), after[:_NEARBY].strip()
    if not (before or after):
        return True
    runs = (run for runs in _statements(f"{before} □ {after}") for run in runs if "□" in run)
    return all("□" in map(str.strip, run.split("=")) for run in runs)


def _statements(text: str) -> Iterator[list[str]]:
    """Each statement, as its runs of plain words and of everything else."""
    text = _HAN.sub(r" \g<0> ", unpunctuated(text))
    text = _OPERATION_IN_WORDS.sub(_as_symbol, text)
    for statement in statements(text):
        yield [" ".join(words) for _, words in groupby(statement.split(), _is_plain)]


def _as_symbol(operation: re.Match[str]) -> str:
    """An operation in words, as one word that is not plain."""
    return f" {'_'.join((operation[1] or operation[2]).split())}_ "


def _is_plain(word: str) -> bool:
    return _PLAIN_WORD.fullmatch(word) is not None and word.rstrip("!)")[-1].isalpha()


def around_claim(text: str, puzzle: Puzzle) -> tuple[str, str] | None:
    """The text before and after the last claim, unless there is none or it is called in doubt."""
    if not _CLAIM.search(text):
        return None
    stops = [(0, 0), *(stop.span() for stop in _CLAUSE.finditer(text)), (len(text), len(text))]
    for (end, _), (_, start) in pairwise(reversed(stops)):
        if _is_claim(text[start:end], puzzle):
            return None if doubts(text[end:]) else (text[:start], text[end:])
    return None


def doubts(text: str) -> bool:
    """Whether some words weaken or take back a claim that came before them."""
    return retracts(text) or _SECOND_THOUGHT.search(text) is not None


def _is_claim(clause: str, puzzle: Puzzle) -> bool:
    """Whether a clause makes the claim, and otherwise only names the puzzle."""
    rest, claims = _CLAIM.subn(" is ", clause)
    if claims != 1:
        return False
    named = {word for word in _WORD.findall(rest) if not _NEUTRAL.fullmatch(word)}
    hand, target = set(_WORD.findall(str(puzzle.numbers))), set(_WORD.findall(str(puzzle.target)))
    return named in (set(), target, hand, hand | target) and not calculations(rest)
