//! Winter: tribute, and the contest for the throne.

use bevy::prelude::*;

use super::crowning::CrownQueen;
use super::fight::SpiderAttack;
use crate::burrow::model::calendar::Season::Winter;
use crate::burrow::model::history_event::{FightReason, HistoryEvent};
use crate::burrow::model::rng::RulesRng;
use crate::burrow::model::room::{Room, RoomKind};
use crate::burrow::model::spider::LivingSpiders;
use crate::burrow::patronage::Patronage;
use crate::content::OmenKind;

pub fn plugin(app: &mut App) {
    app.add_systems(Winter, (pay_tribute, spoil_royal_larder, contest_throne).chain().run_if(queens_lair_is_dug));
}

/// Run condition: the Queen's Lair exists.
fn queens_lair_is_dug(rooms: Query<&Room>) -> bool {
    rooms.iter().any(|room| room.kind == RoomKind::QueensLair)
}

/// Moves one prey from each sister who has any to the Royal Larder.
fn pay_tribute(mut commands: Commands, mut sisterhood: LivingSpiders) {
    let Some(queen) = sisterhood.queen() else { return };
    let mut payers = Vec::new();
    for sister in sisterhood.sisters() {
        if sisterhood.larder_mut(sister).take_prey(1) == 1 {
            sisterhood.larder_mut(queen).store_prey(1);
            payers.push(sisterhood.spider_ref(sister).id);
        }
    }
    if !payers.is_empty() {
        commands.trigger(HistoryEvent::TributePaid { queen: sisterhood.spider_ref(queen), payers });
    }
}

/// Empties the Royal Larder of prey, if an omen waits to spoil it.
fn spoil_royal_larder(mut commands: Commands, mut sisterhood: LivingSpiders, patronage: Res<Patronage>) {
    if let Some(omen) = patronage.first_waiting(OmenKind::Spoil)
        && let Some(queen) = sisterhood.queen()
    {
        sisterhood.larder_mut(queen).take_prey(u32::MAX);
        commands.trigger(HistoryEvent::omen_struck(omen, Some(sisterhood.spider_ref(queen))));
    }
}

/// Crowns the richest sister, or has her attack the Queen. If several tie for richest, two of them fight.
fn contest_throne(
    mut commands: Commands,
    sisterhood: LivingSpiders,
    mut rng: ResMut<RulesRng>,
    patronage: Res<Patronage>,
) {
    let mut richest = sisterhood.sisters();
    richest.retain(|&sister| !patronage.hidden.contains(&sisterhood.id(sister)));
    let most = richest.iter().map(|&sister| sisterhood.larder(sister).size()).max();
    richest.retain(|&sister| Some(sisterhood.larder(sister).size()) == most);

    match (&richest[..], sisterhood.queen()) {
        ([], _) => {}
        (&[spider], None) => commands.trigger(CrownQueen(spider)),
        (&[attacker], Some(defender)) => {
            commands.trigger(SpiderAttack { attacker, defender, quarrel: FightReason::Challenge })
        }
        _ => {
            let attacker = richest.remove(rng.index("rival", richest.len()));
            let defender = richest[rng.index("rival", richest.len())];
            commands.trigger(SpiderAttack { attacker, defender, quarrel: FightReason::Rivalry });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::fixture::TestBurrow;
    use crate::burrow::model::calendar::SpiderAgeEnding;

    #[test]
    fn winter_is_skipped_until_the_queens_lair_is_dug() {
        let mut burrow = TestBurrow::with_larders(&[1, 4, 2]);
        burrow.play_season(Winter, &[]);
        assert_eq!((burrow.queen(), burrow.larder_sizes()), (None, vec![1, 4, 2]));
    }

    #[test]
    fn the_richest_takes_an_empty_throne_and_her_larder_with_her() {
        let mut burrow = TestBurrow::with_larders(&[1, 4, 2]);
        burrow.dig_royal_rooms().play_season(Winter, &[]);
        assert_eq!((burrow.queen(), burrow.larder_contents(1)), (Some(1), (4, 0)));
    }

    #[test]
    fn two_tied_for_an_empty_throne_fight_and_the_survivor_is_crowned() {
        let mut burrow = TestBurrow::with_larders(&[3, 1, 3]);
        burrow.dig_royal_rooms().play_season(Winter, &[1, 2, 5]);
        assert_eq!((burrow.queen(), burrow.living_ids()), (Some(2), vec![1, 2]));
    }

    #[test]
    fn tribute_is_paid_even_into_a_full_larder_but_never_in_treasure() {
        let mut burrow = TestBurrow::with_larders(&[0, 5, 0, 2]);
        burrow.crown(0).set_larder(0, 9, 0).set_larder(2, 0, 1).play_season(Winter, &[6, 1]);
        assert_eq!([0, 2, 3].map(|spider| burrow.larder_contents(spider)), [(10, 0), (0, 1), (1, 0)]);
        assert_eq!(burrow.living_ids(), [0, 2, 3]);
    }

    #[test]
    fn two_tied_under_a_queen_fight_each_other_instead() {
        let mut burrow = TestBurrow::with_larders(&[0, 3, 3]);
        burrow.crown(0).play_season(Winter, &[2, 6, 1]);
        assert_eq!((burrow.queen(), burrow.living_ids()), (Some(0), vec![0, 2]));
    }

    #[test]
    fn the_queen_counts_the_royal_larder_and_two_more() {
        // After tribute the challenger has 4, and the Queen 1 + 2.
        let contest = |challenger, queen| {
            let mut burrow = TestBurrow::with_larders(&[0, 5, 0]);
            burrow.crown(0).play_season(Winter, &[challenger, queen]);
            (burrow.queen(), burrow.living_ids())
        };
        assert_eq!(contest(3, 5), (Some(0), vec![0, 2]));
        assert_eq!(contest(3, 4), (None, vec![2]));
        assert_eq!(contest(3, 3), (Some(1), vec![1, 2]));
    }

    #[test]
    fn the_last_fight_or_crowning_ends_the_age() {
        let duel = |faces: &[u32]| TestBurrow::with_larders(&[0, 3]).crown(0).play_season(Winter, faces).ending();
        assert_eq!(duel(&[1, 6]), Some(SpiderAgeEnding::LoneQueen));
        assert_eq!(duel(&[6, 1]), Some(SpiderAgeEnding::LoneQueen));
        assert_eq!(duel(&[2, 1]), Some(SpiderAgeEnding::Extinct));
        assert_eq!(
            TestBurrow::with_larders(&[0]).dig_royal_rooms().play_season(Winter, &[]).ending(),
            Some(SpiderAgeEnding::LoneQueen)
        );
    }
}
