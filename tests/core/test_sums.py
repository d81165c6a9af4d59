import random

import pytest

from lsq.core.sums import gram


@pytest.mark.parametrize("size", [10**4, 30_370_004, 30_370_005, 10**30])
def test_a_large_gram_matrix_is_exact_on_both_sides_of_64_bits(size):
    """10,000 squares of 30,370,005 are the first to pass 2⁶³."""
    rng = random.Random(0)
    columns = [[-size] * 10_000, *([rng.randint(-size, size) for _ in range(10_000)] for _ in range(10))]
    found = gram(columns)
    for j, k in ((0, 0), (0, 10), (7, 3), (10, 10)):
        assert found[j][k] == sum(a * b for a, b in zip(columns[j], columns[k]))
        assert type(found[j][k]) is int
