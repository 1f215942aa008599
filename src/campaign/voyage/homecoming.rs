//! What a dive does to its voyage, and how a voyage ends.

use super::prose::{PROSE, fill};
use super::{Fallen, Hand, HeldRelic, Voyage};
use crate::action::outcome::DiveOutcome;
use crate::action::sailor::Sailor;
use crate::content::{FeatCount, FeatCounts, Rulebook};
use crate::leviathan::outfitting::Gear;
use crate::leviathan::summary::RunSummary;
use crate::rules::words::counted;

impl Voyage {
    /// Brings the ship back to port after a dive, with whoever and whatever came up. In port it does nothing.
    pub fn record_dive(&mut self, tale: &RunSummary, rulebook: &Rulebook) {
        let Some((strait, age)) = self.strait.take().zip(self.age(rulebook)) else { return };
        let (beast, bonus) = self.beast_of(&strait, rulebook).map_or(("the beast", 0), |it| (&it.name, it.gold));
        let (has_escaped, name) = (matches!(tale.ending, Some((DiveOutcome::Escaped, _))), &tale.name);
        if let Some(index) = self.walking_dead().filter(|_| tale.record.laid_a_shipmate_to_rest) {
            self.fallen[index].is_at_rest = true;
        }
        self.settle_crew(tale, has_escaped, beast, rulebook);

        let relics = tale.relics_brought_up().count();
        let gold = tale.items.iter().filter(|loot| loot.relic.is_none()).map(|loot| loot.gold).sum::<u32>();
        let gold = gold.min(tale.gold) * (100 + bonus) / 100;
        if has_escaped {
            let was_remade = |make| self.carried.is_some_and(|it| it.make == make && it.is_remade);
            let found = tale.items.iter().filter_map(|loot| {
                let make = loot.relic?;
                let is_remade = loot.is_sought && self.buried.is_some_and(|it| it.make.form == make.form);
                Some(HeldRelic { make, is_remade: is_remade || was_remade(make) })
            });
            let found = Vec::from_iter(found.filter(|relic| !self.hold.contains(relic)));
            self.hold.extend(found);
            self.gold += gold;
        }
        let is_done = has_escaped && relics >= age.relics;
        let line = if is_done {
            &PROSE.escaped
        } else if has_escaped {
            &PROSE.too_few
        } else {
            &PROSE.died
        };
        let haul = format!("{} and {gold} gold", counted(relics, "relic"));
        self.log.push(fill(line, &[("name", name), ("beast", beast), ("haul", &haul)]));
        (self.beasts_done, self.dives) = (self.beasts_done + usize::from(is_done), self.dives + 1);
        self.score += tale.score;
        (self.carried, self.buried, self.stores) = (None, None, Vec::new());
    }

    /// Buries the diver or teaches them, and signs on those who were rescued.
    /// The diver keeps the first perk that they took, and each of the rescued learns a later one.
    fn settle_crew(&mut self, tale: &RunSummary, has_escaped: bool, beast: &str, rulebook: &Rulebook) {
        let arms = Vec::from_iter(tale.items.iter().filter_map(|loot| loot.arm));
        let (mut lessons, diver) = (tale.record.perks.iter().copied(), &mut self.crew[self.diver]);
        let is_the_diver = |sailor: &Sailor| sailor.name == diver.sailor.name;
        let rescued = Vec::from_iter(tale.sailors.iter().filter(|sailor| has_escaped && !is_the_diver(sailor)));
        if has_escaped && tale.sailors.iter().any(is_the_diver) {
            diver.perks.extend(lessons.next());
            diver.gear.arms = arms;
        } else {
            let mut hand = self.crew.remove(std::mem::take(&mut self.diver));
            let own = rulebook.trades[&hand.sailor.trade].arm.id;
            // One who took the diver's place has brought the gear up.
            hand.gear = Gear {
                arms: if arms.is_empty() || has_escaped { vec![own] } else { arms },
                relic: self.carried.filter(|_| !has_escaped).map(|relic| relic.make),
            };
            self.fallen.push(Fallen { hand, beast: beast.into(), is_at_rest: false });
        }
        for sailor in rescued.into_iter().take(rulebook.voyage.most_hands.saturating_sub(self.crew.len())) {
            let sailor = Sailor { bandages: rulebook.play.explorer.bandages, ..sailor.clone() };
            self.crew.push(Hand { sailor, perks: Vec::from_iter(lessons.next()), gear: Gear::default() });
        }
    }

    /// The score of its dives, with that of its relics, its survivors and its finish if it has one.
    pub fn final_score(&self, rulebook: &Rulebook) -> u32 {
        let (rules, relics) = (&rulebook.voyage, self.hold.iter().map(|relic| Self::price_of(*relic, rulebook)));
        let homecoming = rules.finish_worth + self.crew.len() as u32 * rules.survivor_worth + relics.sum::<u32>();
        self.score + rulebook.vowed_score(homecoming) * u32::from(self.is_finished(rulebook))
    }

    /// How it ended, in a few words.
    pub fn verdict(&self, rulebook: &Rulebook) -> &'static str {
        if self.is_finished(rulebook) { "Home from the sea" } else { "Lost with all hands" }
    }

    /// Tells what became of the ship, and then of each who sailed in her.
    pub fn epilogue(&self, rulebook: &Rulebook) -> (String, Vec<(&Sailor, String)>) {
        let ship = if self.is_finished(rulebook) { &PROSE.finished } else { &PROSE.lost };
        let fates = PROSE.fates.iter().cycle().skip(self.seed.dice("fates").index(PROSE.fates.len()));
        let living =
            self.crew.iter().zip(fates).map(|(hand, fate)| (&hand.sailor, fill(fate, &[("name", &hand.sailor.name)])));
        let dead = self.fallen.iter().map(|Fallen { hand, beast, is_at_rest }| {
            let line = if *is_at_rest { &PROSE.at_rest } else { &PROSE.walking };
            (&hand.sailor, fill(line, &[("name", &hand.sailor.name), ("beast", beast)]))
        });
        (fill(ship, &[("ship", self.ship())]), living.chain(dead).collect())
    }

    /// Counts what feats are judged by.
    pub fn feat_counts(&self, rulebook: &Rulebook) -> FeatCounts {
        [(FeatCount::Voyages, self.is_finished(rulebook).into()), (FeatCount::HandsLost, self.fallen.len() as u32)]
            .into()
    }
}
