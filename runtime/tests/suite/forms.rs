//! Forms, which keep their trees, and the compounds that read them.

use cgt_runtime::form::Compound;
use cgt_runtime::number::{Number, Style};
use cgt_runtime::short::Page;
use cgt_runtime::{Form, Player, Result, Store};

use crate::bench::{Dice, dyadic};
use crate::naive::Tree;

pub const RULES: [Compound; 7] = {
    use Compound::*;
    [Disjunctive, Conjunctive, Selective, ContinuedConjunctive, Ordinal, Sequential, Side]
};

pub fn text(store: &mut Store, form: Form) -> Result<String> {
    let mut page = Page::new(Style::Ascii);
    form.write_form(store, &mut page)?;
    Ok(page.text)
}

/// The form of the number with these signs, as an ordinal sum of ones and minus ones.
fn stalk(signs: &[f64]) -> Tree {
    signs
        .iter()
        .fold(Tree::ZERO, |base, &sign| base.compound(Compound::Ordinal, Tree::number(sign)))
}

/// The same game as a tree and as a form, made in any of the ways that there are.
pub fn twins(store: &mut Store, dice: &mut Dice, depth: u32) -> Result<(Tree, Form)> {
    let plain = |store: &mut Store, tree: Tree| Ok((tree, tree.form(store)?));
    match dice.below(if depth == 0 { 4 } else { 9 }) {
        0 => plain(store, Tree::nimber(dice.below(3))),
        1 => {
            let signs: Vec<f64> = (0..dice.below(3)).map(|_| dice.pick(&[-1.0, 1.0])).collect();
            let tree = stalk(&signs);
            Ok((tree, Form::sign_form(store, dyadic(tree.as_number().unwrap()))?))
        }
        2 | 3 => plain(store, dice.tree(2)),
        choice => {
            let ((a, g), (b, h)) = (twins(store, dice, depth - 1)?, twins(store, dice, 0)?);
            let rule = dice.pick(&RULES);
            Ok(match choice {
                4 => (a.negative(), g.negate(store)?),
                5 => (a.plus(b), g.plus(store, h)?),
                6 => (Tree::of(&[a, b], &[a]), Form::braces(store, [vec![g, h], vec![g]])?),
                7 => (b.compound(rule, a), h.compound(store, rule, g)?),
                _ => (a.compound(rule, b), g.compound(store, rule, h)?),
            })
        }
    }
}

#[test]
fn every_compound_has_its_naive_tree_and_value() -> Result<()> {
    let (store, mut dice) = (&mut Store::default(), Dice(20));
    for _ in 0..200 {
        let ((a, g), (b, h)) = (twins(store, &mut dice, 1)?, twins(store, &mut dice, 0)?);
        for rule in RULES {
            let (tree, form) = (a.compound(rule, b), g.compound(store, rule, h)?);
            assert_eq!(form.value(store)?, tree.value(&mut store.games)?, "{rule:?} {a:?} {b:?}");
            assert_eq!(Tree::of_form(store, form)?, tree, "{rule:?} {a:?} {b:?}");
        }
    }
    Ok(())
}

#[test]
fn measures_read_the_tree() -> Result<()> {
    let (store, mut dice) = (&mut Store::default(), Dice(21));
    for _ in 0..600 {
        let (tree, form) = twins(store, &mut dice, 2)?;
        assert_eq!(form.value(store)?, tree.value(&mut store.games)?, "{tree:?}");
        assert_eq!(form.formal_birthday(store)?, tree.height().into(), "{tree:?}");
        assert_eq!(form.tree_size(store)?, tree.edges().into(), "{tree:?}");
        let sides: Vec<_> =
            tree.followers().iter().map(|g| Player::BOTH.map(|player| g.options(player))).collect();
        assert_eq!(form.followers(store)?.len(), sides.len(), "{tree:?}");
        assert_eq!(form.is_impartial(store)?, sides.iter().all(|[l, r]| l == r), "{tree:?}");
        let is_dicotic = sides.iter().all(|[l, r]| l.is_empty() == r.is_empty());
        assert_eq!(form.is_dicotic(store)?, is_dicotic, "{tree:?}");
    }
    Ok(())
}

#[test]
fn forms_are_the_same_when_their_trees_are() -> Result<()> {
    let (store, mut dice) = (&mut Store::default(), Dice(22));
    let made = (0..200).map(|_| twins(store, &mut dice, 1)).collect::<Result<Vec<_>>>()?;
    for &(a, g) in &made {
        let plain = a.form(store)?;
        assert!(g.is_same_form(store, plain)?, "{a:?}");
        for &(b, h) in &made {
            assert_eq!(g.is_same_form(store, h)?, a == b, "{a:?} {b:?}");
        }
    }
    Ok(())
}

#[test]
fn the_text_of_a_form_does_not_depend_on_history() -> Result<()> {
    let (old, mut dice) = (&mut Store::default(), Dice(23));
    for _ in 0..200 {
        let (tree, new) = (dice.tree(4), &mut Store::default());
        tree.negative().form(old)?;
        let (g, h) = (tree.form(old)?, tree.form(new)?);
        assert_eq!(text(old, g)?, text(new, h)?);
    }
    Ok(())
}

#[test]
fn a_form_with_many_equal_options_is_written_in_few_steps() -> Result<()> {
    let store = &mut Store::default();
    let mut zeros = vec![Form::ZERO];
    for _ in 0..30 {
        let star = Form::braces(store, [zeros.clone(), zeros.clone()])?;
        zeros.push(Form::braces(store, [vec![star], vec![star]])?);
    }
    store.games.budget.set_step_limit(10_000_000);
    let mut page = Page::with_room(Style::Ascii, 1000);
    zeros[30].write_form(store, &mut page)?;
    assert!(page.text.starts_with("{{0,{*|*},"));
    Ok(())
}

#[test]
fn the_conway_product_is_the_naive_one() -> Result<()> {
    let (store, mut dice) = (&mut Store::default(), Dice(24));
    for _ in 0..300 {
        let ((a, g), (b, h)) = (twins(store, &mut dice, 0)?, twins(store, &mut dice, 0)?);
        let product = g.conway_product(store, h)?;
        let value = product.value(store)?;
        assert_eq!(value, a.conway(b).value(&mut store.games)?, "{a:?} {b:?}");
    }
    Ok(())
}

#[test]
fn the_four_zeros_differ_as_bases() -> Result<()> {
    let store = &mut Store::default();
    let star = Form::nimber(store, Number::ONE)?;
    for (sides, name) in [([0, 0], "*"), ([1, 1], "*2"), ([0, 1], "v*"), ([1, 0], "^*")] {
        let zero = Form::braces(store, sides.map(|count| vec![star; count]))?;
        let value = zero.compound(store, Compound::Ordinal, star)?.value(store)?;
        assert_eq!(store.games.text(value)?, name);
    }
    Ok(())
}

#[test]
fn a_sum_of_infinite_heaps_can_be_compounded() -> Result<()> {
    let store = &mut Store::default();
    let (heap, star) = (Form::nimber(store, Number::omega())?, Form::nimber(store, Number::ONE)?);
    let sum = heap.plus(store, star)?;
    let shorter = sum.compound(store, Compound::Conjunctive, heap)?;
    assert_eq!(shorter.value(store)?, heap.value(store)?);
    assert_eq!(sum.conway_product(store, star)?.value(store)?, sum.value(store)?);
    assert_eq!(text(store, shorter)?, "conjunctive(*(omega+1), *omega)");
    let stacked = heap.compound(store, Compound::Ordinal, star)?;
    let both = Form::braces(store, [vec![sum, stacked], vec![]])?;
    assert_eq!(text(store, both)?, "{*(omega+1),ordinal_sum(*omega, *)|}");
    Ok(())
}
