//! Lists and describes what house rules have added to a rulebook.

use super::table_terms::describe_workings;
use super::{Enchantment, Rulebook};
use crate::rules::words::capitalised;

/// One thing that house rules have added.
pub struct Addition {
    pub name: String,
    /// What sort of thing it is, as in "curse".
    pub sort: &'static str,
    /// A sentence or two on it.
    pub words: String,
}

impl Rulebook {
    /// Everything in these rules that the standard ones lack.
    pub fn additions(&self) -> Vec<Addition> {
        let (usual, mut all) = (Self::standard(), Vec::new());
        let mut add = |sort: &'static str, name: &str, words: &str| {
            let words = capitalised(words) + if words.ends_with(['.', '!', '?']) { "" } else { "." };
            all.push(Addition { name: capitalised(name), sort, words });
        };
        for (_, line) in self.bestiary.iter().filter(|(id, _)| !usual.bestiary.contains_key(*id)) {
            add("monster", &line.name, &format!("HD {}, Def {}, damage {}", line.hd, line.def, line.damage));
        }
        for arm in self.spoils.arms.iter().filter(|arm| usual.spoils.arms.iter().all(|it| it.name != arm.name)) {
            add(if arm.weapon.is_some() { "weapon" } else { "armour" }, &arm.name, &arm.means);
        }
        let curses = self.spoils.curses.iter().filter(|(id, _)| !usual.spoils.curses.contains_key(*id));
        curses.for_each(|(_, curse)| add("curse", &curse.name, &curse.means));
        let powers = self.thread.powers.iter().filter(|(id, _)| !usual.thread.powers.contains_key(*id));
        powers.for_each(|(_, power)| add("relic power", &power.name, &power.means));
        let perks = self.perks.iter().filter(|(id, _)| !usual.perks.contains_key(*id));
        perks.for_each(|(_, perk)| add("perk", &perk.name, &perk.means));
        let features = self.features.iter().filter(|(id, _)| !usual.features.contains_key(*id));
        features.for_each(|(_, feature)| add("organ feature", &feature.name, &feature.story));
        for (name, row) in self.leviathan.treasures.rows().filter_map(|(_, row)| Some((row.name?, row))) {
            add("treasure", name.0, &format!("worth {} gold, and weighs {} lb", row.gold, row.weight));
        }
        self.spiders.chambers.values().for_each(|chamber| add("spider chamber", chamber.name.0, chamber.story.0));
        all
    }

    /// Writes a `means` from its figures for each curse, power, perk and arm that has none.
    pub(super) fn describe_the_undescribed(&mut self) {
        let Self { spoils, thread, perks, .. } = self;
        let enchantments = spoils.curses.values_mut().chain(thread.powers.values_mut()).chain(perks.values_mut());
        for Enchantment { means, modifiers, effects, .. } in enchantments.filter(|it| it.means.is_empty()) {
            *means = describe_workings(modifiers, effects).unwrap_or("nothing that anyone has noticed".into());
        }
        for arm in spoils.arms.iter_mut().filter(|arm| arm.means.is_empty()) {
            arm.means = arm.in_table_terms();
        }
    }
}
