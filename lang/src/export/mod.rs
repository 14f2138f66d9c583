//! Values as text for other programs.
