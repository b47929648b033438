"""The verdict on the final answer in free text."""

from sumgolf.checking.free_text.impossibility import around_claim, doubts
from sumgolf.checking.free_text.passage import Passage, final_passage, spoken, without_marked_target
from sumgolf.checking.free_text.prose import calculations, retracts, unpunctuated
from sumgolf.checking.free_text.working import (
    RETRACTED,
    Grader,
    falls_short,
    grade_marked,
    grade_unmarked,
)
from sumgolf.checking.verdict import Rejection, Verdict
from sumgolf.game.puzzle import Puzzle


def grade_free_text(text: str, puzzle: Puzzle, grade: Grader) -> Verdict:
    """Grade the final passage. If it only names the target, the text before it may answer."""
    text = spoken(text)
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
