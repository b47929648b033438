"""The verdict on the final answer in free text.

Whatever follows an answer must be right as well or go over its steps, so more guesses never help.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from sumgolf.checking.free_text.markup import plain_text
from sumgolf.checking.free_text.prose import (
    Calculation,
    around_claim,
    calculations,
    doubts,
    retracts,
    stands_apart,
    unpunctuated,
)
from sumgolf.checking.grading import require_few, require_operators, values_in
from sumgolf.checking.notation import read_equations
from sumgolf.checking.verdict import CORRECT, Rejection, Verdict
from sumgolf.game.parser import numbers_in
from sumgolf.game.puzzle import Puzzle, Value
from sumgolf.game.rules import CLASSIC

Grader: TypeAlias = Callable[[str], Verdict]

RETRACTED = Verdict("unreadable", "the answer is taken back")

_MOST_STEPS = 16  # when they have to be picked out of prose
_LONGEST_STEP = 200  # characters, likewise
_FRACTION = re.compile(r"[0-9]+/[0-9]+")  # in prose, this names a value
_VAGUE = ("unreadable", "wrong-numbers")  # either may only mean that steps were grouped wrongly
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


def grade_free_text(text: str, puzzle: Puzzle, grade: Grader) -> Verdict:
    """Grade the final passage. If it only names the target, the text before it may answer."""
    text = without_thoughts(text)
    try:
        verdict = _grade_passage(final_passage(text), puzzle, grade)
        if not verdict and (shorter := without_marked_target(text, puzzle.target)) != text:
            earlier = final_passage(shorter)
            if around_claim(earlier.text, puzzle) is None:
                return _grade_passage(earlier, puzzle, grade) or verdict
    except Rejection as rejection:
        return rejection.verdict
    return verdict


def _grade_passage(passage: Passage, puzzle: Puzzle, grade: Grader) -> Verdict:
    """Grade a passage as an answer by itself or, failing that, by what it says."""
    text, marked, sequel = passage
    if claim := around_claim(text, puzzle):
        before, after = claim
        if all(falls_short(found.text, puzzle.target) for found in calculations(after)):
            if marked and calculations(before):
                return RETRACTED
            return RETRACTED if doubts(sequel) else grade("impossible")
        if marked:
            return Verdict("unreadable", "the answer is both 'impossible' and a calculation")
    verdict = grade(unpunctuated(text))
    if verdict.name == "wrong-numbers":  # it may be a right answer and a summary of it
        verdict = _grade_calculations(text, True, puzzle, grade) or verdict
    elif verdict.name == "unreadable":
        verdict = _grade_calculations(text, marked, puzzle, grade)
    if verdict and sequel and (retracts(sequel) or around_claim(sequel, puzzle)):
        return RETRACTED
    return verdict


def _grade_calculations(text: str, marked: bool, puzzle: Puzzle, grade: Grader) -> Verdict:
    """Grade the calculations in a text. Beside them, the target alone is only a claimed value."""
    found = calculations(text)
    found = [each for each in found if each.text != str(puzzle.target) or each.retracted] or found
    if not found:
        return Verdict("unreadable", "no answer was found in the text")
    return (grade_marked if marked else grade_unmarked)(found, puzzle.target, grade)


def grade_marked(found: list[Calculation], target: Value, grade: Grader) -> Verdict:
    """Grade calculations that begin with the answer."""
    texts = [calculation.text for calculation in found]
    if _holds(texts, target, grade):
        return _unless_retracted(found)
    faults = (verdict for verdict in map(grade, texts[:_MOST_STEPS]) if not verdict)
    whole = grade(",".join(texts))
    return _unless_retracted(found) if whole else _clearest([whole, next(faults, whole)])


def grade_unmarked(found: list[Calculation], target: Value, grade: Grader) -> Verdict:
    """Grade calculations that end with the answer. Those before it are scratch work."""
    texts = [calculation.text for calculation in found]
    verdicts = []
    for length in range(1, min(len(texts), _MOST_STEPS) + 1):
        last = texts[-length:]
        if length > 1 and not _are_few(last):
            break
        verdicts.append(grade(",".join(last)))
        if verdicts[-1] or _holds(last, target, grade):
            return _unless_retracted(found[-length:])
    return _clearest(verdicts)


def falls_short(text: str, target: Value) -> bool:
    """Whether a calculation is an equation that neither makes the target nor claims to."""
    sides = _sides(text)
    return len(sides) > 1 and all(side[-1] != target for side in sides)


def _unless_retracted(found: list[Calculation]) -> Verdict:
    return RETRACTED if any(calculation.retracted for calculation in found) else CORRECT


def _clearest(verdicts: Iterable[Verdict]) -> Verdict:
    """The first of the faults that say the most."""
    return max(verdicts, key=lambda v: _VAGUE.index(v.name) if v.name in _VAGUE else len(_VAGUE))


def _are_few(texts: list[str]) -> bool:
    return len(texts) <= _MOST_STEPS and max(map(len, texts)) <= _LONGEST_STEP


def _holds(texts: list[str], target: Value, grade: Grader) -> bool:
    """Whether the first calculations are a right answer, and the others only bear it out."""
    if not _are_few(texts):
        return False
    for end in range(1, len(texts)):
        answer, rest = texts[:end], texts[end:]
        if not falls_short(answer[-1], target) and grade(",".join(answer)):
            known = {value for text in answer for side in _sides(text) for value in side}
            known |= {part for value in known for part in (value.numerator, value.denominator)}
            checks = (_retraces(text, known, target) or grade(text) for text in rest)
            if all(checks) or grade(",".join(rest)):
                return True
    return False


def _retraces(text: str, known: set[Value], target: Value) -> bool:
    """Whether a calculation is true, and leads from an answer's values to another of them."""
    sides = _sides(text)
    claims_target = len(sides) == 1 and not _FRACTION.fullmatch(text)
    results = {side[-1] for side in sides} | ({target} if claims_target else set())
    work = next((side for side in sides if len(side) > 1), [])
    return len(results) == 1 and known.issuperset([*results, *work]) and target not in work[:-1]


def _sides(text: str) -> list[list[Value]]:
    """For each side of a calculation, every value in it, with its own last. Empty on a fault."""
    try:
        sides = read_equations(text)[0]
        require_few(sum(len(numbers_in(side.terms)) for side in sides))
        for side in sides:
            require_operators(side.terms, CLASSIC)
        return [values_in(side.terms, CLASSIC) for side in sides]
    except Rejection:
        return []


def without_thoughts(text: str) -> str:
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
