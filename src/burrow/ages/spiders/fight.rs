//! Resolves one spider's attack on another: the text's "Voracious Appetites".

use bevy::prelude::*;

use super::crowning::CrownQueen;
use super::ending::check_population_ending;
use crate::burrow::model::calendar::BurrowState;
use crate::burrow::model::history_event::{FightReason, Fighter, HistoryEvent, SpiderFight};
use crate::burrow::model::patron_event::{Omen, PatronEvent};
use crate::burrow::model::rng::RulesRng;
use crate::burrow::model::spider::{LivesIn, LivingSpiders};
use crate::burrow::patronage::{PatronChoice, Patronage};
use crate::content::{OmenKind, Rulebook};

/// Event that makes one spider fight another.
#[derive(Event)]
pub struct SpiderAttack {
    pub attacker: Entity,
    pub defender: Entity,
    pub quarrel: FightReason,
}

pub fn plugin(app: &mut App) {
    app.add_observer(resolve_spider_fight);
}

/// Rolls a fight and despawns the loser, or both on a tie. The winner may take the loser's lair, or the throne.
fn resolve_spider_fight(
    attack: On<SpiderAttack>,
    mut commands: Commands,
    mut sisterhood: LivingSpiders,
    mut rng: ResMut<RulesRng>,
    (state, patronage, rulebook): (Res<BurrowState>, Res<Patronage>, Res<Rulebook>),
) {
    let SpiderAttack { attacker, defender, quarrel } = *attack;
    let mut square_up = |spider: Entity| {
        let who = sisterhood.spider_ref(spider);
        let fangs = patronage.waiting_on(OmenKind::Fangs, who.id);
        fangs.into_iter().for_each(|omen| commands.trigger(HistoryEvent::omen_struck(omen, Some(who.clone()))));
        Fighter {
            roll: rng.roll("fight", rulebook.spiders.fight),
            larder: sisterhood.larder(spider).size(),
            bonus: if who.is_queen { rulebook.spiders.queen_bonus } else { 0 },
            omen: fangs.map_or(0, |_| rulebook.patron.fangs_bonus),
            who,
        }
    };
    let mut fight = SpiderFight { quarrel, attacker: square_up(attacker), defender: square_up(defender) };

    let rethrow = Omen { kind: OmenKind::Rethrow, target: patronage.fights_this_season };
    let mark = PatronChoice::Omen(rethrow).to_mark(state.date);
    if state.seed.marks().contains(&mark) && patronage.omens_left(&rulebook.patron) > 0 {
        commands.trigger(HistoryEvent::Patron(PatronEvent::OmenSent(rethrow)));
        commands.trigger(HistoryEvent::omen_struck(rethrow, Some(fight.defender.who.clone())));
        let [first, second] = [(); 2].map(|()| rng.roll("fight again", rulebook.spiders.fight));
        (fight.attacker.roll, fight.defender.roll) = (first, second);
    }

    if let Some((who, _)) = fight.outcome() {
        let who = who.clone();
        let attacker_won = who == fight.attacker.who;
        let (winner, loser) = if attacker_won { (attacker, defender) } else { (defender, attacker) };
        let wins_the_throne =
            fight.is_usurpation() || (quarrel == FightReason::Rivalry && sisterhood.queen().is_none());
        sisterhood.spider_mut(winner).sisters_eaten += 1;
        commands.entity(loser).despawn();
        commands.trigger(HistoryEvent::Fought(fight));

        if quarrel != FightReason::Challenge && sisterhood.larder(loser).size() > sisterhood.larder(winner).size() {
            commands.entity(winner).insert(LivesIn(sisterhood.lair(loser)));
            commands.trigger(HistoryEvent::Moved { spider: who });
        }
        if wins_the_throne {
            commands.trigger(CrownQueen(winner));
        }
    } else {
        commands.entity(attacker).despawn();
        commands.entity(defender).despawn();
        commands.trigger(HistoryEvent::Fought(fight));
    }
    commands.run_system_cached(check_population_ending);
}

#[cfg(test)]
mod tests {
    use crate::burrow::fixture::TestBurrow;
    use crate::burrow::model::calendar::Season::Summer;

    #[test]
    fn a_winner_moves_only_into_a_larger_larder_and_leaves_her_own() {
        let mut burrow = TestBurrow::with_larders(&[1, 3]);
        burrow.play_season(Summer, &[1, 6, 1]);
        assert_eq!((burrow.lair(0), burrow.larder_sizes(), burrow.prey_by_room()), (1, vec![3], vec![1, 3]));

        let mut burrow = TestBurrow::with_larders(&[3, 3]);
        burrow.play_season(Summer, &[1, 6, 1]);
        assert_eq!(burrow.lair(0), 0);
    }

    #[test]
    fn a_tie_kills_both() {
        let mut burrow = TestBurrow::with_larders(&[1, 3, 0]);
        burrow.play_season(Summer, &[1, 1, 4, 2, 2]);
        assert_eq!((burrow.living_ids(), burrow.prey_by_room()), (vec![2], vec![1, 3, 0]));
    }
}
