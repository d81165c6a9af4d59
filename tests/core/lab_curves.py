"""Curves of the kinds that a laboratory measures, at random scales, with NumPy's own spelling of each."""

from dataclasses import dataclass

import numpy as np
from numpy import cos, exp, log, pi, sin, sqrt, tanh

# The formula, the same in NumPy, and true values for x from 0 to 1 and y of about 1; `u` draws between two numbers.
# Each value comes with the powers of x's unit and y's that it carries. A place moves with x's origin.
LEVEL, TIME, RATE, PURE, PLACE = (0, 1), (1, 0), (-1, 0), (0, 0), "place"
KINDS = {
    "decay": (
        "A*exp(-x/tau) + c",
        lambda x, a, tau, c: a * exp(-x / tau) + c,
        lambda u: [(u(-3, 3), LEVEL), (u(0.05, 0.6), TIME), (u(-2, 2), LEVEL)],
    ),
    "half-life": ("N0*2^(-x/T)", lambda x, n, t: n * 2 ** (-x / t), lambda u: [(1, LEVEL), (u(0.05, 1), TIME)]),
    "charging": (
        "V(1 - e^(-x/RC))",
        lambda x, v, t: v * (1 - exp(-x / t)),
        lambda u: [(1, LEVEL), (u(0.05, 0.6), TIME)],
    ),
    "two decays": (
        "A*exp(-x/t1) + B*exp(-x/t2)",
        lambda x, a, s, b, t: a * exp(-x / s) + b * exp(-x / t),
        lambda u: [(u(1, 2), LEVEL), (u(0.04, 0.08), TIME), (u(1, 2), LEVEL), (u(0.4, 0.9), TIME)],
    ),
    "saturation": ("Vmax*x/(Km + x)", lambda x, v, k: v * x / (k + x), lambda u: [(1, LEVEL), (u(0.02, 1), TIME)]),
    "Hill": (
        "V*x^n/(K^n + x^n)",
        lambda x, v, n, k: v * x**n / (k**n + x**n),
        lambda u: [(1, LEVEL), (u(1, 4), PURE), (u(0.1, 0.5), TIME)],
    ),
    "stretched": (
        "A*exp(-(x/tau)^beta)",
        lambda x, a, tau, b: a * exp(-((x / tau) ** b)),
        lambda u: [(1, LEVEL), (u(0.1, 0.5), TIME), (u(0.5, 2.5), PURE)],
    ),
    "logistic": (
        "L/(1 + exp(-k*(x - x0)))",
        lambda x, top, k, c: top / (1 + exp(-k * (x - c))),
        lambda u: [(1, LEVEL), (u(8, 40), RATE), (u(0.2, 0.8), PLACE)],
    ),
    "step": (
        "a + b*tanh((x - x0)/w)",
        lambda x, a, b, c, w: a + b * tanh((x - c) / w),
        lambda u: [(u(-3, 3), LEVEL), (-1, LEVEL), (u(0.2, 0.8), PLACE), (u(0.03, 0.2), TIME)],
    ),
    "peak": (
        "A*exp(-(x - mu)^2/(2*sigma^2)) + c",
        lambda x, a, m, s, c: a * exp(-((x - m) ** 2) / (2 * s**2)) + c,
        lambda u: [(1, LEVEL), (u(0.1, 0.9), PLACE), (u(0.02, 0.2), TIME), (u(-5, 5), LEVEL)],
    ),
    "dip": (
        "c - A/(1 + ((x - f0)/g)^2)",
        lambda x, c, a, f, g: c - a / (1 + ((x - f) / g) ** 2),
        lambda u: [(3, LEVEL), (1, LEVEL), (u(0.1, 0.9), PLACE), (u(0.02, 0.1), TIME)],
    ),
    "two peaks": (
        "A*exp(-((x-a)/v)^2) + B*exp(-((x-b)/w)^2) + c",
        lambda x, p, a, v, q, b, w, c: p * exp(-(((x - a) / v) ** 2)) + q * exp(-(((x - b) / w) ** 2)) + c,
        lambda u: [
            *[(1, LEVEL), (u(0.2, 0.4), PLACE), (u(0.04, 0.1), TIME)],
            *[(u(0.3, 2), LEVEL), (u(0.55, 0.8), PLACE), (u(0.04, 0.1), TIME), (1, LEVEL)],
        ],
    ),
    "resonance": (
        "A/sqrt((f0^2 - x^2)^2 + (g*x)^2)",
        lambda x, a, f, g: a / sqrt((f**2 - x**2) ** 2 + (g * x) ** 2),
        lambda u: [(1, (2, 1)), (u(0.3, 0.8), TIME), (u(0.04, 0.2), TIME)],
    ),
    "low pass": (
        "G/sqrt(1 + (2*pi*x*tau)^2)",
        lambda x, g, t: g / sqrt(1 + (2 * pi * x * t) ** 2),
        lambda u: [(1, LEVEL), (u(0.3, 3), RATE)],
    ),
    "wave": (
        "A*sin(2*pi*f*x + phi) + c",
        lambda x, a, f, p, c: a * sin(2 * pi * f * x + p) + c,
        lambda u: [(1, LEVEL), (u(0.7, 12), RATE), (u(-3, 3), PURE), (u(-5, 5), LEVEL)],
    ),
    "ringing": (
        "A*exp(-x/tau)*cos(2*pi*x/T + phi) + c",
        lambda x, a, tau, t, p, c: a * exp(-x / tau) * cos(2 * pi * x / t + p) + c,
        lambda u: [(1, LEVEL), (u(0.2, 1), TIME), (u(0.09, 0.4), TIME), (u(-3, 3), PURE), (u(-1, 1), LEVEL)],
    ),
    "Malus": (
        "I0*cos(k*(x - x0))^2 + c",
        lambda x, i, k, z, c: i * cos(k * (x - z)) ** 2 + c,
        lambda u: [(1, LEVEL), (u(3, 9), RATE), (u(0, 1), PLACE), (0.1, LEVEL)],
    ),
    "slit": (
        "I0*(sin(k*(x - x0))/(k*(x - x0)))^2",
        lambda x, i, k, z: i * (sin(k * (x - z)) / (k * (x - z))) ** 2,
        lambda u: [(1, LEVEL), (u(10, 30), RATE), (u(0.3, 0.7), PLACE)],
    ),
    "logarithm": ("a*ln(1 + x/b)", lambda x, a, b: a * log(1 + x / b), lambda u: [(1, LEVEL), (u(0.02, 0.4), TIME)]),
    "diode": (
        "Is*(exp(x/V) - 1)",
        lambda x, i, v: i * (exp(x / v) - 1),
        lambda u: [(1e-6, LEVEL), (u(0.05, 0.2), TIME)],
    ),
}


@dataclass
class Measured:
    formula: str
    function: object
    truth: list
    x: np.ndarray
    y: np.ndarray


def measure(kind, seed):
    """With x's unit from 10⁻⁹ to 10⁹, y's from 10⁻¹² to 10⁶, and noise of 0.2% to 4% of the curve's height."""
    rng = np.random.default_rng([seed, *kind.encode()])
    formula, function, draw = KINDS[kind]
    across, up = 10 ** rng.uniform(-9, 9), 10 ** rng.uniform(-12, 6)
    values = draw(rng.uniform)
    has_place = any(unit == PLACE for _, unit in values)
    origin = rng.choice([0, -0.5, 3, 100, -2000]) if has_place else 0
    truth = [
        (value + origin) * across if unit == PLACE else value * across ** unit[0] * up ** unit[1]
        for value, unit in values
    ]
    n = rng.choice([40, 60, 200])
    x = (origin + (np.linspace(0, 1, n) if seed % 2 else np.sort(rng.random(n)))) * across
    y = function(x, *truth)
    return Measured(formula, function, truth, x, y + rng.normal(0, np.ptp(y) * rng.uniform(0.002, 0.04), n))


def least_squares_near_truth(measured):
    """SciPy's S, given the answer to start from."""
    from scipy.optimize import least_squares

    def misses(shares):
        return (measured.function(measured.x, *(shares * measured.truth)) - measured.y) / np.ptp(measured.y)

    result = least_squares(misses, np.ones(len(measured.truth)), x_scale="jac", xtol=1e-14, ftol=1e-14)
    return 2 * result.cost * np.ptp(measured.y) ** 2
