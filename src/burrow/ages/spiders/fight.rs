//! Resolves one spider's attack on another: the text's "Voracious Appetites".

use bevy::prelude::*;

use super::crowning::Crown;
use super::ending::check_for_the_end;
use crate::burrow::model::happening::{Fight, Fighter, Happening, Quarrel};
use crate::burrow::model::rng::RulesRng;
use crate::burrow::model::spider::{LivesIn, Sisterhood};
use crate::content::Rulebook;

/// Event that makes one spider fight another.
#[derive(Event)]
pub struct Attack {
    pub attacker: Entity,
    pub defender: Entity,
    pub quarrel: Quarrel,
}

pub fn plugin(app: &mut App) {
    app.add_observer(fight);
}

/// Rolls a fight and despawns the loser, or both on a tie. The winner may take the loser's lair, or the throne.
fn fight(
    attack: On<Attack>,
    mut commands: Commands,
    mut sisterhood: Sisterhood,
    mut rng: ResMut<RulesRng>,
    rulebook: Res<Rulebook>,
) {
    let Attack { attacker, defender, quarrel } = *attack;
    let mut square_up = |spider: Entity| {
        let who = sisterhood.who(spider);
        let bonus = if who.is_queen { rulebook.spiders.queen_bonus } else { 0 };
        Fighter {
            who,
            roll: rng.roll("fight", rulebook.spiders.fight),
            larder: sisterhood.larder(spider).size(),
            bonus,
        }
    };
    let fight = Fight { quarrel, attacker: square_up(attacker), defender: square_up(defender) };

    if let Some((who, _)) = fight.outcome() {
        let who = who.clone();
        let attacker_won = who == fight.attacker.who;
        let (winner, loser) = if attacker_won { (attacker, defender) } else { (defender, attacker) };
        let wins_the_throne = fight.is_usurpation() || (quarrel == Quarrel::Rivalry && sisterhood.queen().is_none());
        sisterhood.spider_mut(winner).sisters_eaten += 1;
        commands.entity(loser).despawn();
        commands.trigger(Happening::Fought(fight));

        if quarrel != Quarrel::Challenge && sisterhood.larder(loser).size() > sisterhood.larder(winner).size() {
            commands.entity(winner).insert(LivesIn(sisterhood.lair(loser)));
            commands.trigger(Happening::Moved { spider: who });
        }
        if wins_the_throne {
            commands.trigger(Crown(winner));
        }
    } else {
        commands.entity(attacker).despawn();
        commands.entity(defender).despawn();
        commands.trigger(Happening::Fought(fight));
    }
    commands.run_system_cached(check_for_the_end);
}

#[cfg(test)]
mod tests {
    use crate::burrow::fixture::Burrow;
    use crate::burrow::model::calendar::Season::Summer;

    #[test]
    fn a_winner_moves_only_into_a_larger_larder_and_leaves_her_own() {
        let mut burrow = Burrow::with_larders(&[1, 3]);
        burrow.play(Summer, &[1, 6, 1]);
        assert_eq!((burrow.lair(0), burrow.larders(), burrow.prey_by_room()), (1, vec![3], vec![1, 3]));

        let mut burrow = Burrow::with_larders(&[3, 3]);
        burrow.play(Summer, &[1, 6, 1]);
        assert_eq!(burrow.lair(0), 0);
    }

    #[test]
    fn a_tie_kills_both() {
        let mut burrow = Burrow::with_larders(&[1, 3, 0]);
        burrow.play(Summer, &[1, 1, 4, 2, 2]);
        assert_eq!((burrow.living(), burrow.prey_by_room()), (vec![2], vec![1, 3, 0]));
    }
}
