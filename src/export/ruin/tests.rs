//! Tests a ruin's key against its plan and its world.

use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;

use super::*;
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::export::plan::Mark;
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of};

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn the_key_the_plan_and_the_world_agree(seed in 0..100_000_u64) {
        let mut historian = HeadlessBurrow::with_map();
        let ruin = Ruin::new(historian.play(&WorldSpec::standard(seed)));
        let (document, plan) = (text::document(&ruin, false, false), map::build_plan(&ruin, false, 0));
        let entries = document.entries();
        let numbers = Vec::from_iter(plan.labels.iter().filter_map(|label| label.link.as_deref()));
        prop_assert_eq!(Vec::from_iter(entries.iter().map(|(number, _)| *number)), numbers);

        let ways = Vec::from_iter(entries.iter().map(|(_, items)| {
            let (_, exits) = items.iter().find(|(lead, _)| lead == "Exits").unwrap();
            let links = exits.0.iter().filter(|_| !exits.words().starts_with("None"));
            Vec::from_iter(links.filter_map(|span| span.link.as_ref()?.parse::<usize>().ok()))
        }));
        prop_assert!(ways.iter().enumerate().all(|(from, to)| to.iter().all(|to| ways[*to].contains(&from))));
        let is_open = |at: &IVec2| plan.tiles.get(*at).is_some_and(|tile| tile.solid < 0.0);
        let steps = |&at: &IVec2| NEIGHBOUR_OFFSETS.map(|side| at + side).into_iter().filter(is_open);
        let walked: std::collections::HashSet<IVec2> = bfs_reach(IVec2::ZERO, steps).collect();
        let keyed = Vec::from_iter(bfs_reach(FOREST, |from| ways[*from].clone()));
        for place in ruin.places.iter().filter(|place| matches!(place.what, PlaceSource::Room(_))) {
            prop_assert_eq!(keyed.contains(&place.number), walked.contains(&cell_of(place.label_position())), "{}", place.title());
        }

        let bullets = entries.iter().flat_map(|(_, items)| *items);
        let marks = plan.marks.iter().filter(|(mark, _)| matches!(mark, Mark::Monster | Mark::Mimic));
        prop_assert_eq!(bullets.filter(|(_, line)| line.words().contains("Hit points")).count(), ruin.census.monsters.len());
        prop_assert_eq!(marks.count(), ruin.census.monsters.len());
        let rumours = rumours::pick(&ruin);
        prop_assert!(rumours.len() == 8 && rumours.iter().any(|it| it.is_true) && rumours.iter().any(|it| !it.is_true));
        let players = map::build_plan(&ruin, true, 0);
        prop_assert!(players.marks.is_empty() && players.labels.is_empty());
    }
}
