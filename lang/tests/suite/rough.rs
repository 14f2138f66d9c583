//! Rough input: odd files, limits, interrupts and misplaced arguments.
