//! The dominated and reversible options of a stopper, which are defined as for a loopfree game.

use crate::strategy::finite_options;
use crate::{Form, Host, Player, Result};

pub enum Defect {
    Dominated { player: Player, option: Form, better: Form },
    Reversible { player: Player, option: Form, reply: Form },
}

/// One defect of each of the game's options that has any. Of equal options, the first dominates the others.
pub fn defects(host: &mut dyn Host, game: Form, sides: &[Vec<Form>; 2]) -> Result<Vec<Defect>> {
    let mut found = Vec::new();
    for player in Player::BOTH {
        for index in 0..sides[player].len() {
            found.extend(defect(host, game, player, &sides[player], index)?);
        }
    }
    Ok(found)
}

fn defect(
    host: &mut dyn Host,
    game: Form,
    player: Player,
    options: &[Form],
    index: usize,
) -> Result<Option<Defect>> {
    let (option, opponent) = (options[index], player.opponent());
    for (place, &better) in options.iter().enumerate().filter(|&(place, _)| place != index) {
        if better.is_at_least(host, player, option)?
            && (place < index || !option.is_at_least(host, player, better)?)
        {
            return Ok(Some(Defect::Dominated { player, option, better }));
        }
    }
    for &reply in &finite_options(host, option)?.unwrap_or_default()[opponent] {
        if reply.is_at_least(host, opponent, game)? {
            return Ok(Some(Defect::Reversible { player, option, reply }));
        }
    }
    Ok(None)
}
