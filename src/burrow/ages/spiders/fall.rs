//! Fall: the Haunt grows, and the sisters burrow.

use bevy::prelude::*;

use super::rooms::BurrowRooms;
use crate::burrow::model::calendar::Season::Fall;
use crate::burrow::model::calendar::{BurrowState, SpiderAgeEnding};
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::patron_event::PatronEvent;
use crate::burrow::model::rng::CosmeticRng;
use crate::burrow::model::room::{NextIds, RoomKind};
use crate::burrow::model::spider::LivingSpiders;
use crate::content::{DigProject, Rulebook};

pub fn plugin(app: &mut App) {
    app.add_systems(Fall, (find_buried_relic, grow_haunt, dig_added_chamber, dig_next_chamber).chain());
}

/// Has the poorest spider dig up the relic that a voyage has buried. It counts in her larder, like any treasure.
fn find_buried_relic(
    mut commands: Commands,
    mut sisterhood: LivingSpiders,
    (mut numbering, mut fancy, rulebook): (ResMut<NextIds>, ResMut<CosmeticRng>, Res<Rulebook>),
) {
    if let Some(was) = rulebook.circumstances.buried
        && let Some(finder) = sisterhood.all().into_iter().min_by_key(|spider| sisterhood.larder(*spider).size())
        && let Some(treasure) = numbering.remade_treasure(was, &mut fancy)
    {
        let mut larder = sisterhood.larder_mut(finder);
        larder.prey = larder.prey.min(larder.cap - 1);
        larder.treasures.push(treasure);
        let spider = sisterhood.spider_ref(finder);
        commands.trigger(HistoryEvent::Patron(PatronEvent::RelicFound { spider, was, treasure }));
    }
}

/// Enlarges the Spiderling Haunt, or digs it if there is none.
fn grow_haunt(mut commands: Commands, mut rooms: BurrowRooms) {
    if let Some(mut haunt) = rooms.find_mut(RoomKind::Haunt) {
        haunt.growth += 1;
        commands.trigger(HistoryEvent::HauntGrew { room: haunt.id });
    } else {
        rooms.dig(&mut commands, RoomKind::Haunt, None);
    }
}

/// Digs the next of the chambers from house rules that the population allows.
fn dig_added_chamber(
    mut commands: Commands,
    sisterhood: LivingSpiders,
    mut rooms: BurrowRooms,
    mut fancy: ResMut<CosmeticRng>,
    rulebook: Res<Rulebook>,
) {
    let reached = rulebook.spiders.chambers.iter().filter(|(_, def)| def.population <= sisterhood.population());
    let mut kinds = reached.map(|(&id, def)| (RoomKind::Added { id, name: def.name, story: def.story }, def));
    if let Some((kind, def)) = kinds.find(|(kind, _)| rooms.find(*kind).is_none()) {
        let treasure = def.holds_treasure.then(|| rooms.new_treasure(&mut commands, &mut fancy));
        rooms.dig(&mut commands, kind, treasure);
    }
}

/// The chamber that a row of the burrowing table digs, if it digs one.
fn chamber_for_work(work: DigProject) -> Option<RoomKind> {
    match work {
        DigProject::Midden => Some(RoomKind::Midden),
        DigProject::QueensLair => Some(RoomKind::QueensLair),
        DigProject::Loom => Some(RoomKind::Loom),
        DigProject::CountlessEyes => Some(RoomKind::CountlessEyes),
        DigProject::WebOfWorlds => Some(RoomKind::WebOfWorlds),
        DigProject::OpeningTheWeb => None,
    }
}

/// Digs the next chamber that the population allows. With all dug, adds a token to the Web, which may end the age.
fn dig_next_chamber(
    mut commands: Commands,
    sisterhood: LivingSpiders,
    mut rooms: BurrowRooms,
    mut fancy: ResMut<CosmeticRng>,
    mut age: ResMut<BurrowState>,
    rulebook: Res<Rulebook>,
) {
    let population = sisterhood.population();
    let mut reached = rulebook.spiders.burrowing.iter().filter(|row| row.population <= population);
    let Some(row) = reached.find(|row| chamber_for_work(row.work).is_none_or(|kind| rooms.find(kind).is_none())) else {
        return;
    };
    if let Some(kind) = chamber_for_work(row.work) {
        let holds_treasure = matches!(kind, RoomKind::Loom | RoomKind::CountlessEyes);
        let treasure = holds_treasure.then(|| rooms.new_treasure(&mut commands, &mut fancy));
        rooms.dig(&mut commands, kind, treasure);
        if kind == RoomKind::QueensLair {
            rooms.dig(&mut commands, RoomKind::RoyalLarder, None);
        }
    } else if let Some(mut web) = rooms.find_mut(RoomKind::WebOfWorlds) {
        web.growth += 1;
        commands.trigger(HistoryEvent::WebStretched { tokens: web.growth, population });
        if web.growth >= population {
            age.ending = Some(SpiderAgeEnding::WebOpened);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::fixture::TestBurrow;
    use crate::burrow::model::room::RoomKind::*;

    /// A test burrow of `population` spiders, after that many falls and no other season.
    fn after_falls(population: usize, falls: usize) -> TestBurrow {
        let mut burrow = TestBurrow::with_larders(&vec![0; population]);
        for _ in 0..falls {
            burrow.play_season(Fall, &[]);
        }
        burrow
    }

    #[test]
    fn one_chamber_is_dug_each_fall_as_far_as_the_population_reaches() {
        assert_eq!(after_falls(2, 3).chambers(), [Haunt]);
        assert_eq!(after_falls(8, 1).chambers(), [Haunt, Midden]);
        assert_eq!(after_falls(5, 9).chambers(), [Haunt, Midden, QueensLair, RoyalLarder, Loom]);
        assert_eq!(after_falls(7, 9).chambers().last(), Some(&CountlessEyes));
        assert_eq!(after_falls(8, 5).chambers().last(), Some(&WebOfWorlds));
    }

    #[test]
    fn the_haunt_grows_every_fall_and_two_chambers_hold_a_treasure() {
        let mut burrow = after_falls(6, 4);
        assert_eq!(burrow.room(Haunt).growth, 4);
        assert_eq!([Midden, Loom, CountlessEyes].map(|kind| burrow.room(kind).treasures.len()), [0, 1, 1]);
    }

    #[test]
    fn the_web_opens_when_its_tokens_reach_the_population() {
        assert_eq!(after_falls(8, 5 + 7).ending(), None);
        assert_eq!(after_falls(8, 5 + 8).ending(), Some(SpiderAgeEnding::WebOpened));
    }

    #[test]
    fn two_spiders_cannot_work_the_web() {
        let mut burrow = TestBurrow::with_larders(&[0, 0]);
        burrow.dig(WebOfWorlds).play_season(Fall, &[]);
        assert_eq!(burrow.room(WebOfWorlds).growth, 0);
    }
}
