//! The rulebook: every table, stat line and tuning figure, read from `assets/rules`.

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;

use super::ages::AgeRules;
use super::alarm::AlarmRules;
use super::attacks::{AttackDef, AttackId};
use super::creatures::{CreatureDef, CreatureId};
use super::effects::{Enchantment, resolve_named_numbers};
use super::features::{FeatureDef, FeatureId, HazardDef, HazardId};
use super::guardians::{GuardianDef, GuardianId};
use super::legacy::{LegacyRules, PowerId};
use super::leviathan::LeviathanRules;
use super::play::PlayRules;
use super::relics::{RelicForm, RelicKind};
use super::spiders::SpiderRules;
use super::spoils::{ArmDef, ArmId, SpoilsRules, assign_default_arm_ids};
use super::{Circumstances, PatronRules, PerkId, ShadeRules, ThemeId, TradeDef, TradeId, VowDef, VowId, VoyageRules};
use crate::rules::id::Registry;
use crate::rules::{Seed, words};

/// Concatenates the named files of `assets/rules` at compile time.
macro_rules! chapters {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rules/", $name, ".toml")), "\n"),*)
    };
}

/// The standard rules, as one TOML document with its comments.
pub const STANDARD_RULES_TOML: &str = chapters!(
    "foreword",
    "spiders",
    "patron",
    "ages",
    "leviathan",
    "bestiary",
    "spoils",
    "play",
    "trades",
    "perks",
    "features",
    "guardians",
    "alarm",
    "thread",
    "shades",
    "voyage"
);

/// Every table, creature and tuning number of both acts, with any house rules applied.
#[derive(Resource, Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    /// The release whose defaults a printed rules file holds.
    pub version: u32,
    /// The dotted keys that house rules have changed.
    #[serde(skip)]
    pub changed_keys: Vec<String>,
    #[serde(skip)]
    pub circumstances: Circumstances,
    pub spiders: SpiderRules,
    pub patron: PatronRules,
    pub ages: AgeRules,
    pub leviathan: LeviathanRules,
    pub bestiary: Registry<CreatureId, CreatureDef>,
    #[serde(default)]
    pub attacks: Registry<AttackId, AttackDef>,
    pub play: PlayRules,
    pub hazards: Registry<HazardId, HazardDef>,
    pub features: Registry<FeatureId, FeatureDef>,
    pub guardians: Registry<GuardianId, GuardianDef>,
    pub alarm: AlarmRules,
    pub spoils: SpoilsRules,
    pub thread: LegacyRules,
    pub shades: ShadeRules,
    pub voyage: VoyageRules,
    pub vows: Registry<VowId, VowDef>,
    pub trades: Registry<TradeId, TradeDef>,
    pub perks: Registry<PerkId, Enchantment>,
    /// What enough perks of one theme add.
    pub themes: Registry<ThemeId, Enchantment>,
}

impl Rulebook {
    /// The built-in rules, with no house rules.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Rulebook> = LazyLock::new(|| {
            let table = STANDARD_RULES_TOML.parse().expect("assets/rules is TOML");
            Rulebook::from_table(table).unwrap_or_else(|error| panic!("assets/rules: {error}"))
        });
        &STANDARD
    }

    /// Deserializes a whole rules file, after resolving its named numbers and giving ids to its arms.
    pub(super) fn from_table(mut table: toml::Table) -> Result<Self, serde_path_to_error::Error<toml::de::Error>> {
        for (chapter, entries, figures) in [("spoils", "curses", "curse_figures"), ("thread", "powers", "figures")] {
            table.get_mut(chapter).into_iter().for_each(|chapter| resolve_named_numbers(chapter, entries, figures));
        }
        table.get_mut("spoils").into_iter().for_each(assign_default_arm_ids);
        serde_path_to_error::deserialize(toml::Value::Table(table))
    }

    /// The power of a relic, which is that of the last entry to list its form.
    pub fn power_of(&self, relic: RelicKind) -> (PowerId, &Enchantment) {
        self.power_of_form(relic.form)
    }

    /// The power that relics of a form have.
    pub fn power_of_form(&self, form: RelicForm) -> (PowerId, &Enchantment) {
        let form = form.key();
        let found = self.thread.powers.iter().rfind(|(_, power)| power.forms.contains(&form));
        found.map(|(&id, power)| (id, power)).expect("every form has a power")
    }

    /// The definition of a weapon or a piece of armour.
    pub fn arm(&self, id: ArmId) -> &ArmDef {
        self.spoils
            .arms
            .iter()
            .chain(self.trades.values().map(|trade| &trade.arm))
            .find(|arm| arm.id == id)
            .expect("a world keeps the rules that it began with")
    }

    /// Picks each creature's name for this seed, from its `name` and `other_names`.
    pub fn with_names_for(mut self, seed: &Seed) -> Self {
        for (species, line) in &mut self.bestiary {
            let names = [vec![line.name.clone()], std::mem::take(&mut line.other_names)].concat();
            line.name = seed.dice(&format!("name of {}", species.0)).pick(&names).clone();
        }
        self
    }

    /// Rewrites prose about a species to use the name that these rules give it.
    pub fn replace_creature_name(&self, species: CreatureId, prose: &str) -> String {
        let usual = Self::standard().bestiary.get(&species);
        usual.map_or(prose.into(), |usual| words::replace_name(prose, &usual.name, &self.bestiary[&species].name))
    }

    /// Lists what house rules have changed, for a reader. There is no list under the standard rules.
    pub fn describe_changes(&self) -> Option<String> {
        let in_words = |key: &String| {
            let of_a_creature = self.bestiary.iter().find_map(|(species, line)| {
                Some(format!("the {}’s {}", line.name, key.strip_prefix(&format!("bestiary.{}.", species.0))?))
            });
            of_a_creature.unwrap_or_else(|| key.clone())
        };
        (!self.changed_keys.is_empty())
            .then(|| words::join_with_and(&Vec::from_iter(self.changed_keys.iter().map(in_words))))
    }
}

impl Default for Rulebook {
    fn default() -> Self {
        Self::standard().clone()
    }
}
