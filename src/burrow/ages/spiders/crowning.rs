//! Crowns a Queen: she takes a queenly name, and carries her larder into the Royal Larder.

use bevy::prelude::*;

use super::ending::check_population_ending;
use super::rooms::BurrowRooms;
use crate::burrow::model::history_event::HistoryEvent;
use crate::burrow::model::rng::CosmeticRng;
use crate::burrow::model::room::RoomKind;
use crate::burrow::model::spider::{LivesIn, LivingSpiders, Queen};
use crate::rules::names;

/// Event that makes this spider the Queen.
#[derive(Event)]
pub struct CrownQueen(pub Entity);

pub fn plugin(app: &mut App) {
    app.add_observer(crown_queen);
}

/// Makes a spider Queen: moves her to the Queen's Lair and her stores to the Royal Larder, and gives her a title.
fn crown_queen(
    crowned: On<CrownQueen>,
    mut commands: Commands,
    mut sisterhood: LivingSpiders,
    rooms: BurrowRooms,
    mut fancy: ResMut<CosmeticRng>,
) {
    let spider = crowned.0;
    let mut her_own = sisterhood.larder(spider).clone();
    sisterhood.royal_larder_mut().absorb(&mut her_own);
    *sisterhood.larder_mut(spider) = her_own;

    let throne = rooms.find(RoomKind::QueensLair).expect("winter waits for the Queen's Lair");
    commands.entity(spider).insert((Queen, LivesIn(throne)));
    commands.trigger(HistoryEvent::Crowned {
        spider: sisterhood.spider_ref(spider),
        title: names::queenly_title(&mut fancy),
    });
    commands.run_system_cached(check_population_ending);
}

#[cfg(test)]
mod tests {
    use crate::burrow::fixture::TestBurrow;

    #[test]
    fn treasures_have_first_claim_on_the_royal_larder() {
        let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
        burrow.crown(0).set_larder(0, 7, 2).kill(0).set_larder(1, 2, 3).crown(1);
        assert_eq!(burrow.larder_contents(1), (5, 5));
    }

    #[test]
    fn a_treasure_that_does_not_fit_stays_in_her_old_lair() {
        let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
        burrow.crown(0).set_larder(0, 1, 9).kill(0).set_larder(1, 2, 3).crown(1);
        let old_lair = burrow.census().rooms[1].larder.clone().unwrap();
        assert_eq!((burrow.larder_contents(1), old_lair.prey, old_lair.treasures.len()), ((0, 10), 0, 2));
    }
}
