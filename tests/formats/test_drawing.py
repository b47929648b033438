from itertools import combinations, product
from math import dist
from xml.etree import ElementTree

import pytest

from sumgolf.triangle import Triangle, members
from sumgolf_harness.formats.drawing import svg_sheet, text_drawing

DRAWINGS = {
    "usual": (Triangle(), ["      0", "    1   9", "  2       8", "3  4  5  6  7"]),
    "only corners": (Triangle((2, 2, 2)), [" 0", "1 2"]),
    "short right side": (
        Triangle((5, 3, 3)),
        ["    0", "   1", "  2   7", " 3", "4   5   6"],
    ),
    "negative": (Triangle((3, 3, 3), -2), ["    -2", "  -1   3", " 0   1   2"]),
}


@pytest.mark.parametrize(("triangle", "lines"), DRAWINGS.values(), ids=DRAWINGS)
def test_text_drawing(triangle, lines):
    assert text_drawing(triangle, tuple(triangle.numbers)).split("\n") == lines


@pytest.mark.parametrize("first", [0, -12, 995])
def test_numbers_never_touch_or_go_missing(first):
    for sides in product((2, 3, 4, 7, 12), repeat=3):
        triangle = Triangle(sides, first)
        words = text_drawing(triangle, tuple(triangle.numbers)).split()
        assert sorted(map(int, words)) == list(triangle.numbers), sides


@pytest.mark.parametrize("triangle", [Triangle(), Triangle((3, 4, 5), -3), Triangle((2, 2, 2))])
def test_a_sheet_shows_every_member_in_its_slots(triangle):
    found = list(members(triangle))
    sheet = ElementTree.fromstring("".join(svg_sheet(triangle, found, "A title")))
    groups = sheet.findall("{*}g")
    shown = [tuple(int(text.text) for text in group.findall("{*}text")) for group in groups]
    sums = [int(group.findtext("{*}g/{*}text")) for group in groups]
    assert sorted(shown) == sorted(found)
    assert sums == sorted(sums) == [sum(slots[: triangle.sides[0]]) for slots in shown]
    assert len({group.get("transform") for group in groups}) == len(found)
    circles = sheet.findall(".//{*}circle")
    centres = [(float(circle.get("cx")), float(circle.get("cy"))) for circle in circles]
    assert len(centres) == triangle.shape.slots
    assert min(dist(*pair) for pair in combinations(centres, 2)) > 2 * float(circles[0].get("r"))
