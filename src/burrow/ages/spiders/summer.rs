//! Summer: the sisters hunt, and the Queen eats.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::ending::age_goes_on;
use super::fight::Attack;
use super::rooms::Rooms;
use crate::burrow::model::calendar::Season::Summer;
use crate::burrow::model::calendar::{Age, Date};
use crate::burrow::model::happening::{Happening, Quarrel};
use crate::burrow::model::rng::{Fancy, RulesRng};
use crate::burrow::model::room::RoomKind;
use crate::burrow::model::spider::Sisterhood;
use crate::content::{Hunt, Rulebook};

pub fn plugin(app: &mut App) {
    app.add_systems(Summer, (send_out_the_hunters, feed_the_queen.run_if(age_goes_on)).chain());
}

/// The date on which the Bone Loom last wove a treasure. It is on the Loom's room, which works once a summer.
#[derive(Component, Serialize, Deserialize)]
pub struct LastWove(Date);

/// Queues a hunt for each spider but the Queen, eldest first.
fn send_out_the_hunters(mut commands: Commands, sisterhood: Sisterhood) {
    for hunter in sisterhood.sisters() {
        commands.run_system_cached_with(hunt, hunter);
    }
}

/// Rolls one spider's hunt: she stores prey, finds nothing, or attacks a sister. Overflow sends her to the Loom.
fn hunt(
    In(hunter): In<Entity>,
    mut commands: Commands,
    mut sisterhood: Sisterhood,
    mut rng: ResMut<RulesRng>,
    rulebook: Res<Rulebook>,
) {
    if !sisterhood.is_alive(hunter) {
        return;
    }
    let table = &rulebook.spiders.hunting;
    let roll = rng.roll("hunt", table.die());
    let catch = table.row(roll).rolled(|prey| rng.roll("prey", prey));
    let mut lost = 0;
    match catch {
        Hunt::Attack => {
            let mut others = sisterhood.sisters();
            others.retain(|&sister| sister != hunter);
            if !others.is_empty() {
                let defender = others[rng.index("victim", others.len())];
                return commands.trigger(Attack { attacker: hunter, defender, quarrel: Quarrel::Hunger });
            }
        }
        Hunt::Nothing => {}
        Hunt::Wildlife(prey) | Hunt::Travellers(prey) => lost = sisterhood.larder_mut(hunter).store(prey),
    }
    commands.trigger(Happening::Hunted { spider: sisterhood.who(hunter), roll, catch });
    if lost > 0 {
        commands.run_system_cached_with(work_the_loom, hunter);
    }
}

/// Turns one of a hunter's prey into a treasure, if there is a Bone Loom and it has not been used this summer.
fn work_the_loom(
    In(hunter): In<Entity>,
    mut commands: Commands,
    mut sisterhood: Sisterhood,
    mut rooms: Rooms,
    mut fancy: ResMut<Fancy>,
    last_wove: Query<&LastWove>,
    age: Res<Age>,
) {
    let Some(loom) = rooms.find(RoomKind::Loom) else { return };
    let mut larder = sisterhood.larder_mut(hunter);
    if last_wove.get(loom).is_ok_and(|last| last.0 == age.date) || larder.take(1) == 0 {
        return;
    }
    let treasure = rooms.numbering.treasure(&mut fancy);
    larder.treasures.push(treasure);
    commands.entity(loom).insert(LastWove(age.date));
    commands.trigger(Happening::TreasureWoven { spider: sisterhood.who(hunter), treasure });
}

/// Rolls the Queen's appetite, and takes that much prey from the Royal Larder.
fn feed_the_queen(
    mut commands: Commands,
    mut sisterhood: Sisterhood,
    mut rng: ResMut<RulesRng>,
    rulebook: Res<Rulebook>,
) {
    let Some(queen) = sisterhood.queen() else { return };
    let roll = rng.roll("appetite", rulebook.spiders.queen_appetite);
    let eaten = sisterhood.larder_mut(queen).take(roll);
    commands.trigger(Happening::QueenFed { queen: sisterhood.who(queen), roll, eaten });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::fixture::Burrow;

    #[test]
    fn each_row_brings_its_prey_and_what_does_not_fit_is_lost() {
        let mut burrow = Burrow::with_larders(&[0, 0, 0, 0, 0, 4]);
        burrow.play(Summer, &[2, 3, 4, 5, 6, 6]);
        assert_eq!(burrow.larders(), [0, 0, 1, 1, 3, 5]);
    }

    #[test]
    fn a_devoured_sister_does_not_hunt() {
        let mut burrow = Burrow::with_larders(&[0, 0, 0]);
        // The eldest attacks the first of the others, and wins 6 to 1; then the youngest takes travellers.
        burrow.play(Summer, &[1, 1, 6, 1, 6]);
        assert_eq!((burrow.living(), burrow.larders()), (vec![0, 2], vec![0, 3]));
    }

    #[test]
    fn the_queen_is_never_hunted_and_eats_no_treasure() {
        let mut burrow = Burrow::with_larders(&[0, 0]);
        burrow.crown(0).stock(0, 3, 2).play(Summer, &[1, 6]);
        assert_eq!((burrow.living(), burrow.holdings(0)), (vec![0, 1], (0, 2)));
    }

    #[test]
    fn the_loom_serves_the_first_overflowing_hunter_who_has_prey() {
        let mut burrow = Burrow::with_larders(&[4, 0, 4, 5]);
        burrow.dig(RoomKind::Loom).stock(1, 0, 5).play(Summer, &[4, 6, 6, 6]);
        let holdings = [0, 1, 2, 3].map(|spider| burrow.holdings(spider));
        assert_eq!(holdings, [(5, 0), (0, 5), (4, 1), (5, 0)]);
    }
}
