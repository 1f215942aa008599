//! What curses, powers, perks and arms do: modifiers of stats, and effects of the form "on this, if that, do this".

use serde::Deserialize;

use crate::rules::id::define_id;

/// A curse, a relic's power, a perk, or a trade's knack or flaw. It works for as long as a sailor has it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enchantment {
    pub name: String,
    /// What it does, in words for the player.
    #[serde(default)]
    pub means: String,
    /// For a power, the forms of relic that have it.
    #[serde(default)]
    pub forms: Vec<String>,
    #[serde(default)]
    pub modifiers: Vec<StatModifier>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// For a power, what it does on a button.
    pub ability: Option<AbilityDef>,
    /// For a perk, the theme that it counts toward.
    pub theme: Option<ThemeId>,
}

/// A trade's skill or a relic's use: effects on a button.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbilityDef {
    pub name: String,
    /// What it does, in words for the player.
    pub means: String,
    /// Seconds until it can be used again.
    pub cooldown: f32,
    /// The rounds of breath that it takes.
    #[serde(default)]
    pub costs: u32,
    pub effects: Vec<Effect>,
}

define_id! {
    /// The key of an entry in `themes`.
    ThemeId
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
    /// The wait between dodges.
    DodgeRecovery,
    /// The wait between blows.
    AttackRecovery,
    /// The wait between the blows of followers.
    CrewRecovery,
    /// The wait for a trade's skill.
    SkillCooldown,
    /// The wait for a relic's use.
    PowerCooldown,
    /// How far blows throw their target.
    Shove,
    /// The damage of burning and of kegs. At 0, the body does not catch fire.
    FireTaken,
    /// How fast sleepers are disturbed.
    Noise,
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
    /// Water does not slow the body, or wet its torches.
    Waterproof,
    /// Fire burns without air.
    GreekFire,
    /// Followers' blows set off the player's effects.
    SharedBlows,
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
    /// What must be true of the bearer for it to count.
    #[serde(rename = "if")]
    pub condition: Option<EffectCondition>,
}

impl StatModifier {
    /// Makes a modifier that adds to a stat.
    pub fn plus(stat: Stat, plus: f32) -> Self {
        Self { stat, plus, times: None, condition: None }
    }

    /// Makes a modifier that multiplies a stat.
    pub fn times(stat: Stat, times: f32) -> Self {
        Self { stat, plus: 0.0, times: Some(times), condition: None }
    }
}

/// A triggered effect: on this event, if that holds, do this.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    #[serde(default)]
    pub on: EffectTrigger,
    #[serde(rename = "if")]
    pub condition: Option<EffectCondition>,
    #[serde(rename = "do")]
    pub action: EffectAction,
    #[serde(default)]
    pub amount: f32,
    /// It acts on all within this many tiles of where it lands. At 0, it acts on the bearer or the subject alone.
    #[serde(default)]
    pub radius: f32,
    /// It lands on the first foe within this many tiles ahead, or else that far. At 0, it lands on the subject, or
    /// else on the bearer.
    #[serde(default)]
    pub range: f32,
    /// Whether it uses up the power or the perk, or lifts the curse.
    #[serde(default)]
    pub once: bool,
}

/// The event that sets off an effect. Some have a subject, which is the foe that they concern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EffectTrigger {
    /// The bearer uses their skill.
    #[default]
    Skill,
    /// The item or the perk itself is taken.
    PickUp,
    /// A group of creatures comes to blows.
    FightBegins,
    /// The bearer lands a solid blow on the subject.
    Hit,
    /// The bearer's thrown harpoon strikes the subject.
    ThrownHit,
    /// The subject dies where the bearer is.
    Kill,
    /// The subject lands a solid blow on the bearer.
    Wounded,
    /// The bearer begins a dodge.
    Dodge,
    /// The bearer dodges the subject's attack.
    NearMiss,
    /// The bearer uses a bandage.
    Bandage,
    /// A round passes.
    Round,
    /// A follower dies.
    CrewLost,
    /// The bearer has run out of hit points.
    Death,
}

/// What must be true of the bearer, or of the subject, for an effect or a modifier to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EffectCondition {
    /// Alive, and short of hit points.
    Hurt,
    /// At half their hit points or less.
    BadlyHurt,
    HoldingBreath,
    /// With half their breath or more.
    DeepBreath,
    /// With no air, and two rounds of breath or fewer.
    ShortOfBreath,
    TorchLit,
    /// With a follower in the same site.
    WithCrew,
    FoeBurning,
    FoeBleeding,
    /// The subject is snared, stunned or asleep, or cannot see the bearer.
    FoeHelpless,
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
    /// Gives back `amount` rounds of breath.
    Breathe,
    /// The next `amount` points of damage do no harm. Wards do not add up.
    Ward,
    /// Carries the bearer `amount` tiles ahead, as a dodge.
    Dash,
    /// Creatures cannot see the bearer for `amount` seconds, or until they strike.
    Vanish,
    ReadyDodge,
    /// Takes `amount` seconds off the wait for the bearer's skill.
    HastenSkill,
    /// A new follower joins.
    Recruit,
    /// Does `amount` damage.
    Wound,
    /// Sets alight for `amount` seconds.
    Ignite,
    /// Makes bleed for `amount` seconds.
    Bleed,
    /// Holds in place for `amount` seconds.
    Snare,
    /// Stuns for `amount` seconds.
    Stun,
    /// Puts to sleep for `amount` seconds, or until it is struck.
    Lull,
    /// Poisons for `amount` rounds.
    Poison,
    /// Throws `amount` tiles away from the bearer.
    Shove,
    /// Drags up to `amount` tiles toward the bearer.
    Pull,
    /// Forces a morale check, with `amount` added to the die. It never works on the fearless.
    Frighten,
    /// Leaves fire on the floor for `amount` seconds.
    SpillFire,
    /// Leaves oil on the floor for `amount` seconds.
    SpillOil,
    /// Leaves a web on the floor for `amount` seconds.
    SpinWeb,
    /// Leaves a pocket of air for `amount` seconds.
    SetAir,
    /// Leaves a lit keg, whose blast does `amount` d6.
    SetKeg,
}

/// Whom or what an action is done to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectScope {
    /// The bearer, and the sailors within any radius.
    Friends,
    /// The subject, or the foes within any radius.
    Foes,
    Floor,
}

impl EffectAction {
    /// Whom or what the action is done to.
    pub fn scope(self) -> EffectScope {
        use EffectAction::*;

        match self {
            Wound | Ignite | Bleed | Snare | Stun | Lull | Poison | Shove | Pull | Frighten => EffectScope::Foes,
            SpillFire | SpillOil | SpinWeb | SetAir | SetKeg => EffectScope::Floor,
            _ => EffectScope::Friends,
        }
    }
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
