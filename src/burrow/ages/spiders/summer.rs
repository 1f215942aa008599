//! Summer: the sisters hunt, and the Queen eats.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::ending::spider_age_continues;
use super::fight::SpiderAttack;
use super::rooms::BurrowRooms;
use crate::burrow::model::calendar::Season::Summer;
use crate::burrow::model::calendar::{BurrowState, Date};
use crate::burrow::model::history_event::{FightReason, HistoryEvent};
use crate::burrow::model::rng::{CosmeticRng, RulesRng};
use crate::burrow::model::room::RoomKind;
use crate::burrow::model::spider::LivingSpiders;
use crate::burrow::patronage::Patronage;
use crate::content::{HuntResult, OmenKind, Rulebook};

pub fn plugin(app: &mut App) {
    app.add_systems(Summer, (queue_hunts, feed_queen.run_if(spider_age_continues)).chain());
}

/// The date on which the Bone Loom last wove a treasure. It is on the Loom's room, which works once a summer.
#[derive(Component, Serialize, Deserialize)]
pub struct LoomLastUsed(Date);

/// Queues a hunt for each spider but the Queen, eldest first.
fn queue_hunts(mut commands: Commands, sisterhood: LivingSpiders) {
    for hunter in sisterhood.sisters() {
        commands.run_system_cached_with(resolve_hunt, hunter);
    }
}

/// Rolls one spider's hunt: she stores prey, finds nothing, or attacks a sister. Overflow sends her to the Loom.
fn resolve_hunt(
    In(hunter): In<Entity>,
    mut commands: Commands,
    mut sisterhood: LivingSpiders,
    mut rng: ResMut<RulesRng>,
    (patronage, rulebook): (Res<Patronage>, Res<Rulebook>),
) {
    if !sisterhood.is_alive(hunter) {
        return;
    }
    let table = &rulebook.spiders.hunting;
    if let Some(omen) = patronage.waiting_on(OmenKind::Travellers, sisterhood.id(hunter))
        && let Some((faces, _)) = table.rows().find(|(_, row)| matches!(row, HuntResult::Travellers(_)))
    {
        rng.replace_next("hunt", *faces.start());
        commands.trigger(HistoryEvent::omen_struck(omen, Some(sisterhood.spider_ref(hunter))));
    }
    let roll = rng.roll("hunt", table.die());
    let catch = table.row(roll).rolled(|prey| rng.roll("prey", prey));
    let mut lost = 0;
    match catch {
        HuntResult::Attack => {
            let mut others = sisterhood.sisters();
            let is_hidden = |sister: Entity| patronage.hidden.contains(&sisterhood.id(sister));
            others.retain(|&sister| sister != hunter && !is_hidden(sister) && !is_hidden(hunter));
            if !others.is_empty() {
                let defender = others[rng.index("victim", others.len())];
                return commands.trigger(SpiderAttack { attacker: hunter, defender, quarrel: FightReason::Hunger });
            }
        }
        HuntResult::Nothing => {}
        HuntResult::Wildlife(prey) | HuntResult::Travellers(prey) => {
            lost = sisterhood.larder_mut(hunter).store_prey(prey)
        }
    }
    commands.trigger(HistoryEvent::Hunted { spider: sisterhood.spider_ref(hunter), roll, catch });
    if lost > 0 {
        commands.run_system_cached_with(weave_treasure, hunter);
    }
}

/// Turns one of a hunter's prey into a treasure, if there is a Bone Loom and it has not been used this summer.
fn weave_treasure(
    In(hunter): In<Entity>,
    mut commands: Commands,
    mut sisterhood: LivingSpiders,
    mut rooms: BurrowRooms,
    mut fancy: ResMut<CosmeticRng>,
    last_wove: Query<&LoomLastUsed>,
    age: Res<BurrowState>,
) {
    let Some(loom) = rooms.find(RoomKind::Loom) else { return };
    let mut larder = sisterhood.larder_mut(hunter);
    if last_wove.get(loom).is_ok_and(|last| last.0 == age.date) || larder.take_prey(1) == 0 {
        return;
    }
    let treasure = rooms.new_treasure(&mut commands, &mut fancy);
    larder.treasures.push(treasure);
    commands.entity(loom).insert(LoomLastUsed(age.date));
    commands.trigger(HistoryEvent::TreasureWoven { spider: sisterhood.spider_ref(hunter), treasure });
}

/// Rolls the Queen's appetite, and takes that much prey from the Royal Larder.
fn feed_queen(
    mut commands: Commands,
    mut sisterhood: LivingSpiders,
    mut rng: ResMut<RulesRng>,
    rulebook: Res<Rulebook>,
) {
    let Some(queen) = sisterhood.queen() else { return };
    let roll = rng.roll("appetite", rulebook.spiders.queen_appetite);
    let eaten = sisterhood.larder_mut(queen).take_prey(roll);
    commands.trigger(HistoryEvent::QueenFed { queen: sisterhood.spider_ref(queen), roll, eaten });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::fixture::TestBurrow;

    #[test]
    fn each_row_brings_its_prey_and_what_does_not_fit_is_lost() {
        let mut burrow = TestBurrow::with_larders(&[0, 0, 0, 0, 0, 4]);
        burrow.play_season(Summer, &[2, 3, 4, 5, 6, 6]);
        assert_eq!(burrow.larder_sizes(), [0, 0, 1, 1, 3, 5]);
    }

    #[test]
    fn a_devoured_sister_does_not_hunt() {
        let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
        // The eldest attacks the first of the others, and wins 6 to 1; then the youngest takes travellers.
        burrow.play_season(Summer, &[1, 1, 6, 1, 6]);
        assert_eq!((burrow.living_ids(), burrow.larder_sizes()), (vec![0, 2], vec![0, 3]));
    }

    #[test]
    fn the_queen_is_never_hunted_and_eats_no_treasure() {
        let mut burrow = TestBurrow::with_larders(&[0, 0]);
        burrow.crown(0).set_larder(0, 3, 2).play_season(Summer, &[1, 6]);
        assert_eq!((burrow.living_ids(), burrow.larder_contents(0)), (vec![0, 1], (0, 2)));
    }

    #[test]
    fn the_loom_serves_the_first_overflowing_hunter_who_has_prey() {
        let mut burrow = TestBurrow::with_larders(&[4, 0, 4, 5]);
        burrow.dig(RoomKind::Loom).set_larder(1, 0, 5).play_season(Summer, &[4, 6, 6, 6]);
        let holdings = [0, 1, 2, 3].map(|spider| burrow.larder_contents(spider));
        assert_eq!(holdings, [(5, 0), (0, 5), (4, 1), (5, 0)]);
    }
}
