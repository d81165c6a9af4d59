"""Which marks of a step's picture each line is about.

A mark arrives with the first line that names it, and blinks at a later one. Marks that no line names are always there.
"""

from lsq.derivation.problem import Problem
from lsq.derivation.prover.step import Step

MARKS = {
    # The line.
    "define_residual": "arrow",
    "substitute_signs_cancel": "residual",
    "define_squares": "square",
    "substitute_residual": "square",
    "gist_parabola": "curve dot",
    "gist_chain_intercept": "tangent",
    "gist_intercept": "tangent lsq-gauges arrow",
    "gist_chain_slope": "curve dot tangent pivot",
    "gist_slope": "tangent lsq-gauges arrow",
    "set_zero": "tangent arrow",
    "brace_conditions": "lsq-gauges",
    "brace_normal": "flat bottom lsq-key",
    "gist_means": "mean",
    "move_terms_intercept": "fan",
    "gist_eliminate": "mean",
    "divide_bracket": "swing",
    "gist_numerator": "rectangle sign guide",
    "gist_denominator": "guide",
    "substitute_deviations": "rectangle",
    "define_fitted_line": "fit",
    "gist_through_mean": "mean guide",
    "gist_standard": "spread rise note",
    "gist_three_parts": "lsq-stack",
    "brace_exam_conditions": "residual",
    "recall_intercept_from_first": "mean",
    "substitute_slope_from_second": "fit",
    "gist_split": "lsq-stack",
    "define_likelihood": "square",
    # The other fits.
    "define_constant_squares": "square",
    "gist_mean": "fit",
    "gist_total_variation": "square",
    "define_origin_squares": "arrow pivot",
    "gist_origin_slope": "fit",
    "define_best_residual": "arrow",
    "define_with_weights": "weight",
    "gist_weighted_slope": "fit",
    "gist_weighted_balance": "weight",
    "gist_as_through_origin": "second",
    "gist_ridge_slope": "fit",
    "gist_shrunk": "fit second",
    # Facts about the fitted line.
    "brace_given_conditions": "arrow",
    "gist_fitted_in_sum": "fitted",
    "gist_same_mean": "guide level",
    "gist_two_parts": "part arrow",
    "gist_three_sums": "lsq-stack",
    "gist_line_part": "part",
    "gist_explained_share": "lsq-stack",
    "gist_new_slope": "fit",
    "given_reverse_squares": "residual",
    "swap_roles": "second",
    "gist_reverse_intercept": "mean centre",
    "substitute_both_slopes": "fit second",
    # Proofs about the estimator.
    "gist_model_in_slope": "sample",
    "gist_unbiased": "average truth",
    "gist_same_variance": "deviation",
    "substitute_squared_weights": "deviation",
    "gist_intercept_in_errors": "sample",
    "gist_intercept_unbiased": "average truth",
    "gist_intercept_variance": "deviation",
    "gist_three_terms": "sample pinned_sample",
    "move_terms_bias": "average truth",
    "define_linear_estimator": "ring",
    "gist_rival_in_errors": "ends",
    "gist_blue": "wedge",
    "gist_residual_in_errors": "sample",
    "gist_freedom": "truth average",
}
"""By a line's caption: the class names that the marks have in web/views/board."""


def marks_of(caption: str) -> list[str]:
    return MARKS.get(caption, "").split()


def is_new_picture(problem: Problem, step: Step) -> bool:
    """A picture that an earlier step has built is not taken apart again."""
    return next(one for one in problem.steps.values() if one.picture == step.picture) is step
