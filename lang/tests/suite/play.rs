//! `:play`, through a pseudo-terminal.
