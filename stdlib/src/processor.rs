//! Instructions that only some processors have. They are chosen when the program runs, and change no result.

/// Does some work with wide vectors and with the instructions that count bits, if the processor has them. Only
/// what is inlined into the work gains from that.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    work()
}
