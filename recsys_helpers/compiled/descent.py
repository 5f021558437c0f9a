"""The compiled step, for calls from outside the package."""

from recsys_helpers.formulas.gradient import checked_sgd_step

sgd_step = checked_sgd_step
