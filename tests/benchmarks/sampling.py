"""A thousand samples: drawing, fitting and counting the intervals."""

from statistics import median
from timeit import repeat

from lsq.core.sampling import Samples
from tests.benchmarks.figures import print_head, print_row


def main():
    print_head("Points in a sample", "Time")
    for n in (8, 100):
        seconds = median(repeat(lambda n=n: Samples(2, 0.6, 1, n, 8, 1, 1000).caught.sum(), number=1, repeat=21))
        print_row(n, f"{1000 * seconds:.1f} ms")
