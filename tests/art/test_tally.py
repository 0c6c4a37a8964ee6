import re
from xml.etree.ElementTree import fromstring

import pytest

from tutor.art.tally import tally_svg

MALAS = {30: 15, 24: 12, 15: 8, 12: 6, 40: 20}
SCORES = [(points, target) for target in MALAS for points in range(target + 1)]


def layers(points: int, target: int) -> list[list[tuple[int, int]]]:
    """Where each stroke starts, for the divider, the ghosts, the sticks and their heads."""
    return [
        [(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", path.attrib["d"])]
        for path in fromstring(tally_svg(points, target)).iter("path")
    ]


@pytest.mark.parametrize(("points", "target"), SCORES)
def test_each_point_is_a_match_and_the_malas_fill_first(points: int, target: int) -> None:
    [(divider, _)], ghosts, sticks, heads = layers(points, target)
    assert len(sticks) == len(heads) == points
    assert len(ghosts) == target - points
    assert len(set(sticks + ghosts)) == target
    assert sum(x < divider for x, _ in sticks) == min(points, MALAS[target])
    assert sum(x < divider for x, _ in sticks + ghosts) == MALAS[target]


@pytest.mark.parametrize("target", MALAS)
def test_the_size_never_changes_and_holds_every_match(target: int) -> None:
    roots = [fromstring(tally_svg(points, target)) for points in range(target + 1)]
    assert all(root.attrib == roots[0].attrib for root in roots)
    assert set(roots[0].attrib) == {"viewBox", "aria-hidden"}
    _, _, width, height = map(int, roots[0].attrib["viewBox"].split())
    for layer in layers(target, target):
        assert all(0 < x < width and 0 < y < height for x, y in layer)


def test_every_fifth_match_is_the_diagonal() -> None:
    sticks = list(fromstring(tally_svg(10, 30)).iter("path"))[2]
    moves = re.findall(r"l(-?\d+) (-?\d+)", sticks.attrib["d"])
    assert ["0" not in move for move in moves] == [False, False, False, False, True] * 2


def test_a_score_out_of_range_is_drawn_as_the_nearest_one() -> None:
    assert tally_svg(33, 30) == tally_svg(30, 30)
    assert tally_svg(-1, 30) == tally_svg(0, 30)
