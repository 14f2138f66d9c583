//! For tests: a ruleset's shortcuts, against plain play on its moves alone.

use cgt_runtime::form::Compound;
use cgt_runtime::ruleset::{ANY_MARGINS, Ruleset, candidate_options, position, remoteness};
use cgt_runtime::{Form, Player, Result, Store, loopy, misere};

/// Panics unless the value, the outcome and the game tree of a loopfree position are all those that
/// its moves give.
pub fn assert_agrees<R: Ruleset>(rules: &R, at: &R::Position) {
    let check = |store: &mut Store| -> Result<()> {
        let form = position(store, rules, at.clone())?;
        let mut page = cgt_runtime::short::Page::new(cgt_runtime::number::Style::Ascii);
        form.write(store, &mut page)?;
        let (name, outcome) = (page.text, form.outcome(store)?);
        let tree = form.explicit(store)?;
        assert_eq!(
            form.formal_birthday(store)?,
            tree.formal_birthday(store)?,
            "the height of {name}"
        );
        assert_eq!(form.value(store)?, tree.value(store)?, "the value of {name}");
        assert_eq!(outcome, tree.outcome(store)?, "the outcome of {name}");
        assert_eq!(
            misere::outcome(store, form)?,
            misere::outcome(store, tree)?,
            "{name} in misere play"
        );
        for first in Player::BOTH {
            let by_retrograde = loopy::remoteness(store, tree, first)?;
            assert_eq!(remoteness(store, form, first)?, by_retrograde, "the remoteness of {name}");
        }
        let mut parts = form.components(store)?.into_iter();
        let sum = parts
            .try_fold(Form::ZERO, |sum, part| sum.compound(store, Compound::Disjunctive, part))?;
        assert_eq!(sum.explicit(store)?, tree, "the parts of {name}");
        assert_margins(store, rules, at)?;
        for is_misere in [false, true] {
            if let Some(outcome) = rules.outcome(store, at, is_misere)? {
                let played =
                    if is_misere { misere::outcome(store, tree) } else { tree.outcome(store) };
                assert_eq!(outcome, played?, "the theorem for {name}");
            }
            let few = candidate_options(store, form, Player::Left, is_misere)?;
            let mut all = form.options(store, Player::Left)?;
            for option in all.extract_if(.., |option| !few.contains(option)).collect::<Vec<_>>() {
                let tree = option.explicit(store)?;
                let left =
                    if is_misere { misere::outcome(store, tree) } else { tree.outcome(store) };
                assert_eq!(left?.winner(Player::Right), Some(Player::Right), "a move of {name}");
            }
            assert_eq!(few, all, "the candidate moves of {name}");
        }
        if rules.is_impartial(at) {
            assert!(tree.is_impartial(store)?, "{name} is partizan");
        }
        Ok(())
    };
    check(&mut Store::default()).expect("the position can be played");
}

/// Checks any margins and bounds against the value.
pub fn assert_margins<R: Ruleset>(store: &mut Store, rules: &R, at: &R::Position) -> Result<()> {
    let value = position(store, rules, at.clone())?.value(store)?;
    for player in Player::BOTH {
        if let Some(bound) = rules.bound(store, at, player)? {
            let exact = store.games.bound(value, player)?.expect("the value is small");
            assert!(exact.best(&bound) == exact, "{bound:?} exceeds {exact:?} for {player:?}");
        }
        let Some(margins) = rules.margins(at, player, ANY_MARGINS) else { continue };
        // A threshold that is just out of reach makes the rules try their hardest.
        let margins = rules.margins(at, player, margins.map(|it| it + 1)).unwrap_or(margins);
        let [m, n] = margins.map(|margin| store.games.integer(player.sign() * i64::from(margin)));
        assert!(!store.games.at_least(player, m?, value)?, "{margins:?} when {player:?} starts");
        assert!(store.games.at_least(player, value, n?)?, "{margins:?} when {player:?} waits");
    }
    Ok(())
}
