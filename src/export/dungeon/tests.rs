//! Tests a Leviathan's key against its plan and its world.

use proptest::prelude::*;

use super::layout::SheetLayout;
use super::*;
use crate::action::items::loot::Loot;
use crate::export::plan::{LabelKind, Mark};

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    #[test]
    fn the_key_the_plan_and_the_world_agree(seed in 0..100_000_u64) {
        let dungeon = Dungeon::generate(&WorldSpec::standard(seed));
        let document = text::document(&dungeon, false, false);
        let entries = document.entries();
        prop_assert_eq!(entries.len(), dungeon.sites.len());
        for site in dungeon.sites() {
            let (_, items) = entries.iter().find(|(number, _)| *number == dungeon.key_number(site.id)).unwrap();
            let layout = SheetLayout::stacked(&[site], 3.0);
            let (plan, players) = (plan::build(&dungeon, &layout, false), plan::build(&dungeon, &layout, true));

            let doors = Vec::from_iter(site.doors.iter().map(|door| dungeon.key_number(door.to)));
            let (_, exits) = items.iter().find(|(lead, _)| lead == "Exits").unwrap();
            prop_assert_eq!(&Vec::from_iter(exits.0.iter().filter_map(|span| span.link.clone())), &doors);
            let labels = plan.labels.iter().filter(|label| label.kind == LabelKind::Exit);
            prop_assert_eq!(&Vec::from_iter(labels.filter_map(|label| label.link.clone())), &doors);

            let words = String::from_iter(items.iter().map(|(_, line)| line.words()));
            for (mark, said) in [(Mark::Mimic, "inside a mimic"), (Mark::Trap, "It is trapped"), (Mark::Curse, "the curse of")] {
                prop_assert_eq!(plan.marks.iter().filter(|(each, _)| *each == mark).count(), words.matches(said).count());
            }
            for loot in dungeon.entities_in(site).filter_map(|thing| thing.get::<Loot>()) {
                prop_assert!(words.contains(&format!(" {} gold", loot.gold)), "{}", words);
            }
            prop_assert!(players.marks.is_empty() && players.labels.iter().all(|label| label.words.len() <= 3));
        }
    }
}

#[test]
fn the_largest_beasts_have_squares_of_50_pixels() {
    let mut seeds: Vec<Seed> = (0..3000).map(Seed::from).collect();
    seeds.sort_by_cached_key(|seed| {
        let organs = Anatomy::roll(seed, Rulebook::standard()).organs;
        let size = |organ: &crate::leviathan::anatomy::RolledOrgan| {
            2 + 2 * i32::from(organ.kind.is_large() || organ.kind == crate::content::OrganKind::Veins)
                + organ.contents.wreck.map_or(0, |wreck| wreck.rooms as i32 / 2)
        };
        -organs.iter().map(size).sum::<i32>()
    });
    for seed in &seeds[..4] {
        let dungeon = Dungeon::generate(&WorldSpec::standard(seed.clone()));
        let layout = map::scene_layout(&dungeon.shown_sites(None).unwrap());
        let pixels = crate::export::scene::pixels_per_square(&plan::build(&dungeon, &layout, true), None).unwrap();
        assert!(pixels >= 50, "seed {seed}: {pixels}");
    }
}
