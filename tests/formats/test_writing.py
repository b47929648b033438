import pytest

from sumgolf_harness.formats.writing import percent


@pytest.mark.parametrize(
    ("part", "whole", "places", "text"),
    [
        (1362, 1820, 2, "74.84%"),
        (0, 7, 2, "0.00%"),
        (7, 7, 2, "100.00%"),
        (231_050, 231_051, 2, "99.9996%"),
        (1, 231_051, 2, "0.0004%"),
        (1, 10**18, 2, "0.0000000000000001%"),
        (2, 3, 0, "67%"),
        (999, 1000, 0, "99.9%"),
    ],
)
def test_only_none_and_all_are_shown_as_such(part, whole, places, text):
    assert percent(part, whole, places) == text
