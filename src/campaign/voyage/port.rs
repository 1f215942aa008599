//! What can be done in port: trading, hiring, choosing who dives, and choosing a strait.

use serde::{Deserialize, Serialize};

use super::prose::{PROSE, fill};
use super::{HeldRelic, Voyage};
use crate::burrow::{BurrowState, History};
use crate::campaign::{HeadlessBurrow, WorldSpec};
use crate::content::{BeastTrait, LandId, Rulebook, WareId};
use crate::rules::Seed;
use crate::rules::assets::key_of;
use crate::rules::words::counted;

/// A world that the ship can sail to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strait {
    pub name: String,
    pub seed: Seed,
    /// The index of its beast's trait, among those of its age.
    pub beast: usize,
}

impl Strait {
    /// What is said of its land and its spiders. It is what would happen if nobody meddled.
    pub fn hearsay(&self, rulebook: &Rulebook) -> String {
        let mut historian = HeadlessBurrow::without_map();
        let world = historian.play(&WorldSpec::new(self.seed.clone(), rulebook.clone()));
        let ending = world.resource::<BurrowState>().ending.and_then(|ending| PROSE.spiders.get(&key_of(ending)));
        let treasures = match world.resource::<History>().treasures().count() {
            0 => "no treasure".into(),
            count => counted(count, "treasure"),
        };
        format!(
            "Off {}. {} There is talk of {treasures}.",
            LandId::of(&self.seed).def().name,
            ending.map_or("", |it| it)
        )
    }
}

/// One thing that the player does in port. Indices are into the crew, the hold and the two straits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PortOrder {
    /// Chooses who dives.
    Send(usize),
    Hire,
    /// Buys a ware, or gives it back.
    Buy(WareId),
    Sell(usize),
    /// Takes a relic into the next beast, or leaves it in the hold after all.
    Carry(usize),
    /// Buries a relic under the next burrow, or leaves it in the hold after all.
    Bury(usize),
    Sail(usize),
}

impl Voyage {
    /// The ship's name, with its article.
    pub fn ship(&self) -> &'static str {
        self.seed.dice("ship").pick::<String>(&PROSE.ships)
    }

    /// A line on the last dive, or on what the voyage is for.
    pub fn news(&self) -> String {
        self.log.last().cloned().unwrap_or_else(|| fill(&PROSE.setting_out, &[("ship", self.ship())]))
    }

    /// The two straits on offer, whose beasts have different traits.
    pub fn straits(&self, rulebook: &Rulebook) -> [Strait; 2] {
        let (mut dice, traits) = (self.dice("straits"), self.age(rulebook).map_or(2, |age| age.traits.len()));
        let (name, beast) =
            (self.seed.dice("names").index(PROSE.straits.len()) + 2 * self.dives as usize, dice.index(traits));
        [0, 1].map(|side| Strait {
            name: PROSE.straits[(name + side) % PROSE.straits.len()].clone(),
            seed: Seed::from(dice.next_u64() % 1_000_000),
            beast: (beast + side) % traits,
        })
    }

    /// The trait of a strait's beast, at this point of the voyage.
    pub fn beast_of<'a>(&self, strait: &Strait, rulebook: &'a Rulebook) -> Option<&'a BeastTrait> {
        self.age(rulebook)?.traits.get(strait.beast)
    }

    /// What a relic sells for.
    pub fn price_of(relic: HeldRelic, rulebook: &Rulebook) -> u32 {
        if relic.is_remade { rulebook.voyage.remade_price } else { rulebook.voyage.relic_price }
    }

    /// Carries out an order, or says why it cannot be.
    pub fn give_order(&mut self, order: PortOrder, rulebook: &Rulebook) -> Result<(), &'static str> {
        let (rules, too_dear) = (&rulebook.voyage, "There is not enough gold.");
        let relic = |index: usize| self.hold.get(index).copied().ok_or("That relic has gone.");
        let toggled = |chosen: Option<HeldRelic>, relic: HeldRelic| (chosen != Some(relic)).then_some(relic);
        match order {
            _ if self.strait.is_some() || self.is_over(rulebook) => return Err("The ship is not in port."),
            PortOrder::Send(index) => self.diver = index.min(self.crew.len() - 1),
            PortOrder::Hire if self.crew.len() >= rules.most_hands => return Err("There are no more hammocks."),
            PortOrder::Hire => {
                self.gold = self.gold.checked_sub(rules.hand_price).ok_or(too_dear)?;
                self.hire(rulebook);
            }
            PortOrder::Buy(ware) if self.stores.contains(&ware) => {
                self.stores.retain(|other| *other != ware);
                self.gold += rules.wares[&ware].price;
            }
            PortOrder::Buy(ware) => {
                self.gold = self.gold.checked_sub(rules.wares[&ware].price).ok_or(too_dear)?;
                self.stores.push(ware);
            }
            PortOrder::Sell(index) => {
                let relic = relic(index)?;
                self.gold += Self::price_of(self.hold.remove(index), rulebook);
                [self.carried, self.buried] = [self.carried, self.buried].map(|it| it.filter(|it| *it != relic));
            }
            PortOrder::Carry(index) => {
                self.carried = toggled(self.carried, relic(index)?);
                self.buried = self.buried.filter(|it| Some(*it) != self.carried);
            }
            PortOrder::Bury(index) => {
                self.buried = toggled(self.buried, relic(index)?);
                self.carried = self.carried.filter(|it| Some(*it) != self.buried);
            }
            PortOrder::Sail(side) => {
                self.strait = self.straits(rulebook).into_iter().nth(side);
                self.hold.retain(|relic| ![self.carried, self.buried].contains(&Some(*relic)));
            }
        }
        Ok(())
    }
}
