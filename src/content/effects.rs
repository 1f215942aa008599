//! What curses and powers do: modifiers of stats, and effects of the form "on this, if that, do this".

use serde::Deserialize;

/// A curse or a relic's power. It works for as long as its item is carried.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enchantment {
    pub name: String,
    /// What it does, in words for the player.
    pub means: String,
    /// For a power, the forms of relic that have it.
    #[serde(default)]
    pub forms: Vec<String>,
    #[serde(default)]
    pub modifiers: Vec<StatModifier>,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// A number that the rules read from a body, and that items and conditions can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    // Multipliers, which are 1 until something changes them.
    WalkSpeed,
    DodgeDistance,
    SwimSpeed,
    /// How much of the weight that is carried counts.
    Load,
    /// The weight of the treasure that bears the curse.
    TreasureWeight,
    /// The breath that a round without air costs.
    BreathCost,
    /// The damage of solid hits made.
    DamageDealt,
    /// The damage of solid hits taken.
    DamageTaken,
    /// How far off creatures notice the body.
    NoticeRange,
    /// At 0, rest and bandages do not heal.
    Healing,
    /// At 0, torches do not burn.
    Flame,
    // Bonuses, which are 0 until something changes them.
    ToHit,
    Defence,
    /// Extra faces of the die on which wandering monsters come.
    Lure,
    // Switches, which are on above 0.
    /// Every attack that lands is a solid hit.
    SureHit,
    /// Creatures notice the body as if it held a lit torch.
    Conspicuous,
    /// No wanderer or claimant comes.
    Hidden,
    /// The body has a light that creatures do not notice.
    Lamp,
    /// Places do not strike at those in them.
    Calm,
    /// The map shows every place.
    Map,
    /// The map shows what each place holds.
    Scouting,
}

impl Stat {
    pub const COUNT: usize = Self::Scouting as usize + 1;

    /// The stat's value with no modifiers: 1 for a multiplier, and otherwise 0.
    pub fn base(self) -> f32 {
        f32::from(self as usize <= Self::Flame as usize)
    }
}

/// A change to one stat. Every `plus` is added before any `times` is applied.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatModifier {
    pub stat: Stat,
    #[serde(default)]
    pub plus: f32,
    pub times: Option<f32>,
}

impl StatModifier {
    /// Makes a modifier that adds to a stat.
    pub fn plus(stat: Stat, plus: f32) -> Self {
        Self { stat, plus, times: None }
    }

    /// Makes a modifier that multiplies a stat.
    pub fn times(stat: Stat, times: f32) -> Self {
        Self { stat, plus: 0.0, times: Some(times) }
    }
}

/// A triggered effect of a curse or a power: on this event, if that holds, do this.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub on: EffectTrigger,
    #[serde(rename = "if")]
    pub condition: Option<EffectCondition>,
    #[serde(rename = "do")]
    pub action: EffectAction,
    #[serde(default)]
    pub amount: f32,
    /// Whether it uses up the power, or lifts the curse.
    #[serde(default)]
    pub once: bool,
}

/// The event that sets off a curse's or a power's effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EffectTrigger {
    /// The item itself is picked up.
    PickUp,
    /// A group of creatures comes to blows.
    FightBegins,
    /// A creature dies where the bearer is.
    Kill,
    /// The bearer has run out of hit points.
    Death,
}

/// What must be true of the bearer for an effect to happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EffectCondition {
    /// Alive, and short of hit points.
    Hurt,
    HoldingBreath,
}

/// What an effect does. Each is carried out by an observer in the module that it concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EffectAction {
    /// Gives back `amount` hit points.
    Heal,
    /// Brings the bearer back with `amount` of their hit points, from 0 to 1.
    Revive,
    DouseTorch,
    /// The group that set the effect off checks its morale.
    TestMorale,
    /// Every valve opens from both sides, for good.
    OpenValves,
}

/// Replaces each named constant in a rulebook section's `entries` with its number from the section's `figures`.
pub(super) fn resolve_named_numbers(chapter: &mut toml::Value, entries: &str, figures: &str) {
    let Some(figures) = chapter.get(figures).cloned() else { return };
    let entries = chapter.get_mut(entries).and_then(toml::Value::as_table_mut).into_iter().flatten();
    let lists =
        entries.filter_map(|(_, entry)| entry.as_table_mut()).flatten().filter_map(|(_, list)| list.as_array_mut());
    for (key, value) in lists.flatten().filter_map(toml::Value::as_table_mut).flatten() {
        let figure = value.as_str().filter(|_| ["plus", "times", "amount"].contains(&key.as_str()));
        if let Some(figure) = figure.and_then(|name| figures.get(name)) {
            *value = figure.clone();
        }
    }
}
