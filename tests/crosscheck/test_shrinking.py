"""Faulty solvers are caught, and their failures are shrunk as far as the fault allows."""

import json
import runpy
import time
from fractions import Fraction
from pathlib import Path

import pytest

import sumgolf
from sumgolf import Limits, Rules
from sumgolf.game.puzzle import Puzzle
from sumgolf.game.rules import CLASSIC
from sumgolf_harness.crosscheck.samples import random_puzzles
from sumgolf_harness.crosscheck.shrinking import Shrinker
from sumgolf_harness.engines.own.function import CallableEngine
from sumgolf_harness.testing import assert_conforms

FILE = Path(__file__).with_name("faulty_solvers.py")
SOLVERS = runpy.run_path(str(FILE))
NUMBERS_NEEDED = {
    "exact_floats": 1,
    "loose_floats": 1,
    "integer_division": 2,
    "no_fractions": 2,
    "no_negative_steps": 2,
    "no_step_of_zero": 2,
    "never_two_pairs": 4,
    "never_divides_by_a_fraction": 4,
    "only_from_the_left": 3,
    "reuses_a_number": 2,
    "leaves_numbers_out": 2,
    "repeats_as_one": 2,
    "divides_by_zero": 3,  # with two, it meets 0*x before x/0
    "overflows_32_bits": 2,
    "overflows_64_bits": 2,
    "never_a_pair_and_a_triple": 5,
}


def shrunk(function, puzzle, rules=CLASSIC):
    found = Shrinker(CallableEngine(function), rules, Limits()).smallest_for([puzzle])
    return found[puzzle].puzzle


def crosscheck(cli, name, *options):
    result = cli("crosscheck", "--json", "--engines", f"auto,py:{FILE}:{name}", *options)
    return result.code, [json.loads(line) for line in result.out.splitlines()[:-1]]


SLOW = "exact_floats", "integer_division", "never_two_pairs", "overflows_32_bits"


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow if name in SLOW else pytest.mark.exhaustive)
        for name in NUMBERS_NEEDED
    ],
)
def test_300_random_puzzles_catch_each_fault(cli, name):
    code, rows = crosscheck(cli, name, "--random", 300)
    assert code == 1
    assert all(row["outcomes"][f"py:{FILE}:{name}"] == "wrong" for row in rows)
    assert min(len(row["smallest"]["numbers"]) for row in rows) == NUMBERS_NEEDED[name]
    for row in rows:
        numbers, target = row["smallest"].values()
        answer = SOLVERS[name](numbers, sumgolf.game.puzzle.as_target(target))
        assert not sumgolf.check(answer or "impossible", numbers, target)


@pytest.mark.slow
def test_and_blame_no_right_solver(cli):
    assert crosscheck(cli, "right", "--random", 300) == (0, [])


@pytest.mark.parametrize(
    ("name", "puzzle", "smallest"),
    [
        ("integer_division", Puzzle((97, 13, 5, 41), 0), Puzzle((1, 2), 0)),
        ("no_step_of_zero", Puzzle((13, 13, 89, 5), 5), Puzzle((0, 0), 0)),
        ("loose_floats", Puzzle((1, 71, 89, 97), 0), Puzzle((1, 1001), 0)),
        ("never_two_pairs", Puzzle((13, 29, 47, 71), 4956), Puzzle((1, 1, 1, 3), 8)),
    ],
)
def test_fewer_numbers_then_smaller_ones(name, puzzle, smallest):
    numbers, target = shrunk(SOLVERS[name], puzzle)
    assert (tuple(sorted(numbers)), target) == smallest


def test_the_given_order_is_kept():
    def blind_to_descents(numbers, target):
        descends = numbers[0] > numbers[-1] > 20
        return None if descends else sumgolf.solve(numbers, target, rules)

    rules = Rules(order="given")
    assert shrunk(blind_to_descents, Puzzle((90, 7, 40), 43), rules).numbers == (22, 21)


def test_a_large_hand_shrinks():
    def unlucky(numbers, target):
        return None if 13 in numbers else sumgolf.solve(numbers, target)

    assert shrunk(unlucky, Puzzle(tuple(range(1, 21)), 210)) == Puzzle((13,), 13)


def test_both_instances_are_shown_as_one_contest_file(cli):
    out = cli("crosscheck", "--engines", f"python,py:{FILE}:no_step_of_zero", 5, 5, 7, "-t", 0).out
    shown = cli("solve", "--json", stdin=out.partition("instances:")[0]).out
    assert [json.loads(line)["numbers"] for line in shown.splitlines()] == [[5, 5, 7], [0, 0]]


def test_a_clock_entry_is_shown_a_display(cli, need, tmp_path):
    need("bwrap")
    entry = tmp_path / "clock" / "never.py"
    entry.parent.mkdir()
    entry.write_text("for line in open(0): print('impossible')")
    out = cli(
        "crosscheck", "--engines", f"python,{entry}", "--rules", "clock", 2, 3, 4, 8, "-t", 0
    ).out
    assert out.splitlines()[5] == "00:00"


def test_size_and_cards_choose_the_hands(cli):
    _, rows = crosscheck(cli, "integer_division", "--random", 30, "--size", "2-3", "--cards", "5-9")
    assert {len(row["numbers"]) for row in rows} == {2, 3}
    assert {number for row in rows for number in row["numbers"]} <= set(range(5, 10))
    assert list(random_puzzles(20, 7)) == list(random_puzzles(20, 7)) != list(random_puzzles(20, 8))


def test_assert_conforms_shows_the_smallest_instance():
    assert_conforms(sumgolf.solve, ["basics", "big"])
    assert_conforms("python", "zeros", "countdown")
    with pytest.raises(AssertionError, match=r"fails \d+ of 12 in the group zeros") as failure:
        assert_conforms(
            lambda numbers, target: 1 / (5 not in numbers) and sumgolf.solve(numbers, target),
            "zeros",
        )
    assert "same way:\n1\n5\n0\n  printed: nothing\n" in str(failure.value)
    with pytest.raises(AssertionError, match="tested on nothing"):
        assert_conforms("golf/contest/short.py", "six")


def test_assert_conforms_ends_a_function_that_hangs():
    with pytest.raises(AssertionError, match=r"did not finish in 0\.01 s"):
        assert_conforms(lambda *_: time.sleep(99), limits=Limits(0.01))


def test_a_ratio_shrinks_where_the_target_cannot_follow():
    def blind_to_two_thirds(numbers, target):
        blind = len(numbers) == 2 and 3 * numbers[0] == 2 * numbers[1] != 0
        return None if blind else sumgolf.solve(numbers, target)

    puzzle = Puzzle((2 * 10**40 + 14, 3 * 10**40 + 21), Fraction(2, 3))
    assert shrunk(blind_to_two_thirds, puzzle).numbers == (2, 3)


@pytest.mark.parametrize("cards", [pytest.param((), marks=pytest.mark.slow), ("--cards", "1-13")])
def test_a_solver_of_24_is_asked_and_shrunk_only_for_24(cli, cards):
    options = "--random", 30, "--size", 4, "--target", 24, *cards
    code, rows = crosscheck(cli, "leaves_numbers_out", *options)
    assert code == 1
    assert {(row["target"], row["smallest"]["target"]) for row in rows} == {(24, 24)}
    assert min(len(row["smallest"]["numbers"]) for row in rows) < 4


def test_a_random_hand_has_no_last_number_for_its_target(cli):
    result = cli("crosscheck", "--random", 1, "--target", "last")
    assert (result.code, "--target last goes with files" in result.err) == (2, True)
