//! Explanations of values and comparisons.
