//! The prefixes that lie above a number or a cut. Each is the simplest number between that place and
//! the prefixes before it, so they fall, and there is one for each minus sign.

use super::{Cut, Number};
use crate::{Budget, Player, Result};

impl Number {
    /// The cut that the player's options in the sign form approach: their infimum, for Right.
    ///
    /// A normal form has the options of its terms, and r·ω^y those of r and of ω^y.
    pub(crate) fn option_cut(&self, player: Player) -> Cut {
        if player == Player::Left {
            return -(-self).option_cut(Player::Right);
        }
        let of_term = |(y, r): (Self, _)| {
            let r = Self::from(r);
            match r.canonical_option(Player::Right) {
                Some(option) => {
                    let point = self + &((option - r) * Self::omega_to(y.clone()));
                    Cut::beside(point, Player::Right, y.option_cut(Player::Left))
                }
                None if r.is_integer() => {
                    Cut::beside(self.clone(), Player::Left, y.option_cut(Player::Right))
                }
                None => Cut::beside(self.clone(), Player::Left, Cut::below(y)),
            }
        };
        self.terms().map(of_term).fold(Cut::top(), Cut::min)
    }
}

impl Cut {
    /// The prefix above the cut that comes so many places after `first`, which is one. The cut is the
    /// supremum of a sequence or lies just above a number, so those prefixes never run out.
    pub(crate) fn later_prefix(
        &self,
        first: &Number,
        places: &Number,
        budget: &Budget,
    ) -> Result<Number> {
        let index = super::ordinal_add(&first.rank(Player::Right, budget)?, places, budget)?;
        let prefix =
            self.long_prefix(&index, budget)?.sign_option(Player::Right, &index, budget)?;
        Ok(prefix.expect("a long prefix has that many minus signs"))
    }

    /// A prefix of the cut that has more signs of the last kind than `least`.
    fn long_prefix(&self, least: &Number, budget: &Budget) -> Result<Number> {
        // An exponent loses the minus signs that it shares with the one before it.
        let least = least + &self.point().birthday(budget)?;
        let exponent = match self.is_end() {
            true => least + Number::ONE,
            false => budget.descend(|| self.exponents().long_prefix(&least, budget))?,
        };
        self.point().checked_add(&Number::omega_to(exponent).signed(self.sign()), budget)
    }
}
