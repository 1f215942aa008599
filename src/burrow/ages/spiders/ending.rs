//! How the age ends, and the text's "End of the Spider Age".

use bevy::prelude::*;

use crate::burrow::model::calendar::{BurrowState, SpiderAgeEnding};
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::larder::{HasLarder, Larder};
use crate::burrow::model::rng::RulesRng;
use crate::burrow::model::room::{Room, RoomKind};
use crate::burrow::model::spider::LivingSpiders;
use crate::content::Rulebook;

/// Run condition: the Age of Spiders has not ended.
pub fn spider_age_continues(age: Res<BurrowState>) -> bool {
    age.ending.is_none()
}

/// Ends the Age of Spiders if no spider is left, or only the Queen. Runs after every fight and crowning.
pub fn check_population_ending(sisterhood: LivingSpiders, mut age: ResMut<BurrowState>) {
    match (sisterhood.population(), sisterhood.queen()) {
        (0, _) => age.ending = Some(SpiderAgeEnding::Extinct),
        (1, Some(_)) => age.ending = Some(SpiderAgeEnding::LoneQueen),
        _ => {}
    }
}

/// Plays the close of the Age of Spiders: sisters leave or stay, and prey turns to loot.
pub fn end_spider_age(world: &mut World, ending: SpiderAgeEnding) {
    world.run_system_cached_with(resolve_departures, ending).expect("the age has begun");
}

/// Announces the ending, rolls whether each sister leaves, despawns those who do, and leaves loot in the rooms.
fn resolve_departures(
    In(ending): In<SpiderAgeEnding>,
    mut commands: Commands,
    sisterhood: LivingSpiders,
    mut rng: ResMut<RulesRng>,
    rulebook: Res<Rulebook>,
) {
    commands.trigger(HistoryEvent::AgeEnded {
        ending,
        queen: sisterhood.queen().map(|queen| sisterhood.spider_ref(queen)),
    });
    let (mut left, mut stayed) = (Vec::new(), Vec::new());
    for sister in sisterhood.sisters() {
        if rng.chance("leaving", rulebook.spiders.end.leaves) {
            left.push(sisterhood.spider_ref(sister));
            commands.entity(sister).despawn();
        } else {
            stayed.push(sisterhood.spider_ref(sister));
        }
    }
    commands.run_system_cached(convert_prey_to_loot);
    commands.trigger(HistoryEvent::Parted { ending, left, stayed });
}

/// Empties each larder of prey, with a roll to leave loot. The Haunt, Midden and Royal Larder each gain one besides.
fn convert_prey_to_loot(
    mut rooms: Query<(&mut Room, Option<&HasLarder>)>,
    mut larders: Query<&mut Larder>,
    mut rng: ResMut<RulesRng>,
    rulebook: Res<Rulebook>,
) {
    for (mut room, larder) in rooms.iter_mut().sort_by_key::<&Room, _>(|room| room.id) {
        if let Some(mut larder) = larder.and_then(|larder| larders.get_mut(larder.larder()).ok()) {
            let prey = larder.take_prey(u32::MAX);
            room.loot += u32::from(rng.roll("larder loot", rulebook.spiders.end.larder) <= prey);
        }
        room.loot += u32::from(matches!(room.kind, RoomKind::Haunt | RoomKind::Midden | RoomKind::RoyalLarder));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::fixture::TestBurrow;

    #[test]
    fn sisters_leave_on_1_to_4_and_larders_roll_against_their_prey() {
        let mut burrow = TestBurrow::with_larders(&[0, 3, 3]);
        burrow.crown(0).set_larder(0, 6, 1).set_larder(2, 3, 2).dig(RoomKind::Midden);
        // Two sisters; then three lairs and the Royal Larder.
        burrow.load_dice(&[4, 5, 1, 3, 4, 6]);
        end_spider_age(burrow.world(), SpiderAgeEnding::WebOpened);

        assert_eq!(burrow.living_ids(), [0, 2]);
        let loot: Vec<u32> = burrow.census().rooms.iter().map(|state| state.room.loot).collect();
        assert_eq!(loot, [0, 1, 0, 0, 2, 1]);
        assert_eq!((burrow.larder_contents(0), burrow.larder_contents(2)), ((0, 1), (0, 2)));
    }
}
