//! Rough input: odd files, limits, interrupts and misplaced arguments.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::{Bench, VALUES, assert_no_faults};

/// Each parameter meets every value, and the first two meet a fifth of all the pairs.
#[test]
fn every_function_answers_or_refuses_every_kind_of_value() {
    let open = || {
        let mut bench = Bench::without_files();
        bench.run(&format!("let s = [{}]", VALUES.join(", "))).unwrap();
        bench
    };
    let (mut bench, mut answers, mut faults) = (open(), 0, Vec::new());
    for (index, (name, count)) in bench.functions().into_iter().enumerate() {
        let shifts = (index % 5..VALUES.len()).step_by(if count == 1 { usize::MAX } else { 5 });
        for (shift, first) in shifts.flat_map(|it| (0..VALUES.len()).map(move |first| (it, first)))
        {
            let picks = (0..count).map(|place| (first + place * shift) % VALUES.len());
            let call = |text: fn(usize) -> String| {
                format!("{name}({})", picks.clone().map(text).collect::<Vec<_>>().join(", "))
            };
            bench.session.budget().set_step_limit(5000);
            match catch_unwind(AssertUnwindSafe(|| bench.run(&call(|pick| format!("s[{pick}]"))))) {
                Ok(result) => answers += usize::from(result.is_ok()),
                Err(_) => {
                    faults.push(call(|pick| VALUES[pick].into()));
                    bench = open();
                }
            }
        }
    }
    assert_no_faults(faults);
    assert!(answers > 2000, "{answers}");
}
