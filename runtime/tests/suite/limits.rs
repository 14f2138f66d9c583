//! A computation that is cut short reports it, and leaves the store right.

use az::StrictAs;
use cgt_runtime::form::Compound;
use cgt_runtime::{ErrorKind, Form, Result, Store};

use crate::bench::Dice;
use crate::forms::{text, twins};
use crate::loopy::{define, random_graph};

/// Answers from every theory, as text that can be compared between stores.
fn survey(store: &mut Store, seed: u64) -> Result<Vec<String>> {
    let mut dice = Dice(seed);
    let (_, form) = twins(store, &mut dice, 2)?;
    let star = Form::nimber(store, 1.into())?;
    let stacked = form.compound(store, Compound::Ordinal, star)?;
    let graph = define(store, &random_graph(&mut dice))?[0].minus(store, star)?;
    let mut answers = vec![graph.outcome(store)?.to_string(), text(store, graph)?];
    let value = stacked.value(store)?;
    let games = &mut store.games;
    let (hot, small) = (dice.hot(2).value(games)?, dice.dicotic(2).value(games)?);
    let sum = games.add(hot, small)?;
    answers.extend([games.temperature(sum)?.to_string(), games.birthday(sum)?.to_string()]);
    for game in [value, sum, games.reduced(sum)?, games.freeze(sum)?, games.atomic_weight(small)?] {
        answers.push(games.text(game)?);
    }
    answers.push(text(store, stacked)?);
    Ok(answers)
}

#[test]
fn a_step_limit_anywhere_leaves_the_answers_right() -> Result<()> {
    for seed in 0..12 {
        let fresh = &mut Store::default();
        let expected = survey(fresh, seed)?;
        let steps = u64::MAX - fresh.games.budget.steps_left();
        for limit in (0..steps).step_by(1 + steps.strict_as::<usize>() / 80) {
            let store = &mut Store::default();
            store.games.budget.set_step_limit(limit);
            assert_eq!(survey(store, seed).unwrap_err().kind(), ErrorKind::Limit);
            store.games.budget.set_step_limit(u64::MAX);
            assert_eq!(survey(store, seed)?, expected, "seed {seed}, limit {limit}");
        }
    }
    Ok(())
}

#[test]
fn clearing_the_caches_changes_no_answer() -> Result<()> {
    let store = &mut Store::default();
    for seed in 0..50 {
        let expected = survey(store, seed)?;
        store.games.clear_caches();
        assert_eq!(survey(store, seed)?, expected);
    }
    Ok(())
}

#[test]
fn running_out_while_writing_a_compound_is_an_error() -> Result<()> {
    for limit in 0..100 {
        let store = &mut Store::default();
        let star = Form::nimber(store, 1.into())?;
        let form = star.compound(store, Compound::Disjunctive, star)?;
        store.games.budget.set_step_limit(limit);
        match text(store, form) {
            Ok(text) => assert_eq!(text, "{*|*}"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Limit),
        }
    }
    Ok(())
}
