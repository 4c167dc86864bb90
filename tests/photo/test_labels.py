from itertools import combinations, product

import pytest

from scorekeeper.photo.labels import TAG_HEIGHT, TAG_WIDTH, place_labels
from scorekeeper.photo.pose import Pose


@pytest.mark.parametrize("y", [40, 700])
def test_the_tags_of_a_tight_fan_cover_nothing_and_stay_on_the_picture(y):
    fan = [Pose(30 + 50 * n, y, 80, 0) for n in range(13)]
    size, marks = place_labels(fan, (2000, 1500))
    assert (size, marks[1].centre) == ((1000, 750), (40, y // 2))
    assert all(mark.tag[0] >= TAG_WIDTH / 2 and mark.tag[1] >= TAG_HEIGHT / 2 for mark in marks)
    tags = [mark.tag for mark in marks]
    for (x1, y1), (x2, y2) in [
        *combinations(tags, 2),
        *product(tags, [mark.centre for mark in marks]),
    ]:
        assert abs(x1 - x2) >= TAG_WIDTH or abs(y1 - y2) >= TAG_HEIGHT
