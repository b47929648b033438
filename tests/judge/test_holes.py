"""The bundled holes keep to their statements. That they reject wrong programs: test_mutants.py."""

import re
from collections import Counter

import pytest

from sumgolf.clock import displays
from sumgolf.game.puzzle import Puzzle
from sumgolf_harness.judge.holes import HOLES, hole_batches, hole_cases


def puzzle_of(case):
    count, *numbers, target = map(int, case.text.split())
    assert count == len(numbers)
    return Puzzle(tuple(numbers), target)


@pytest.mark.parametrize("hole", HOLES)
def test_the_seed_decides_the_cases(batches, hole):
    first = [case.text for case in batches(hole, 1)[0]]
    again, other = ([case.text for case in hole_cases(hole, seed)] for seed in (1, 2))
    assert first == again
    assert set(first) != set(other)


def test_no_contest_case_of_four_or_five_numbers_is_worth_learning(batches):
    def hands(cases):
        return {tuple(sorted(puzzle_of(case).numbers)) for case in cases if case.text[0] in "45"}

    assert len(hands(batches("contest", 1)[0]) & hands(hole_cases("contest", 2))) <= 1


@pytest.mark.parametrize("hole", HOLES)
def test_a_hole_has_a_statement(hole):
    assert HOLES[hole].statement.read_text().startswith(f"# The {hole} hole")


@pytest.mark.parametrize("hole", HOLES)
def test_a_holes_own_answers_pass_its_checker(batches, hole):
    for batch in batches(hole, 1):
        for case in batch:
            assert case.objection(HOLES[hole].answer(case.text)) is None, case.text


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3))])
def test_each_contest_run_keeps_to_the_statement(batches, seed):
    assert len(batches("contest", seed)) == 4
    for batch in batches("contest", seed):
        puzzles = [puzzle_of(case) for case in batch]
        sizes = [len(puzzle.numbers) for puzzle in puzzles]
        assert (len(sizes), sizes.count(5), set(sizes)) == (100, 3, {1, 2, 3, 4, 5})
        assert all(0 <= number <= 100 for puzzle in puzzles for number in puzzle.numbers)
        assert all(0 <= puzzle.target <= 9999 for puzzle in puzzles)
        exhausting = Counter(case.text[0] for case in batch if not case.objection("impossible"))
        assert (exhausting["5"], exhausting["4"] <= 15, sizes.count(4) <= 45) == (1, True, True)


@pytest.mark.parametrize("seed", range(3))
def test_the_clock_hole_asks_every_display_a_hundred_to_a_run(seed):
    runs = hole_batches("clock", seed)
    assert [len({case.text for case in batch}) for batch in runs] == [100] * 15
    cases = {case.text.strip(): case for batch in runs for case in batch}
    assert set(cases) == set(map(str, displays()))
    impossible = {text for text, case in cases.items() if case.objection("impossible") is None}
    assert impossible == {"16:48", "17:49", "17:59", "18:46", "19:47", "19:57"}
    assert cases["00:00"].objection("0+0+0+0") is None
    assert "multiplies by zero" in cases["00:00"].objection("0*0+0+0")


@pytest.mark.parametrize("seed", range(20))
def test_each_triangle_run_keeps_to_the_statement(seed):
    for batch in hole_batches("triangle", seed):
        sets = [set(map(int, case.text.split())) & set(range(21)) for case in batch]
        assert list(map(len, sets)) == [10, 10, 10]


def test_the_triangles_checker_and_pattern():
    digits = "3 1 4 0 5 9 2 6 8 7\n"
    assert HOLES["triangle"].answer(digits) == "6672"
    case = hole_cases("triangle", 1)[0]
    assert case.objection("139") == f"the answer is {HOLES['triangle'].answer(case.text)}"
    for last, fits in ("7", True), ("13", True), ("3", False), ("8", False), ("21", False):
        assert bool(re.fullmatch(HOLES["triangle"].pattern, digits.replace("7", last))) == fits
