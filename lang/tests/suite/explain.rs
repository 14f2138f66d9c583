//! Explanations, and the truth of what they say.
