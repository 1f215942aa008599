//! The types that `shades.toml` is read into: how a spider's life shapes her shade, or the help that she gives.

use serde::Deserialize;

use super::attacks::AttackId;
use super::effects::Effect;
use super::features::Price;
use super::leviathan::Encounter;

/// Something that a spider may have done, which her life can be searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// Sisters whom she turned on and ate.
    Ambushes,
    /// Sisters who turned on her, and were eaten.
    AmbushesSurvived,
    /// All whom she ate.
    Victims,
    /// Challengers whom she ate as Queen.
    Challengers,
    Usurpations,
    /// Sisters as rich as she, whom she ate in winter.
    Rivals,
    Daughters,
    Travellers,
    Treasures,
    /// Winters in which she was paid tribute.
    Tributes,
    /// Summers in which she ate five prey or more as Queen.
    Feasts,
    EmptyHunts,
    Winters,
}

/// What makes a row fit a spider. The rows for which her `deed` most exceeds what is `usual` are hers.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeedMeasure {
    pub deed: Deed,
    pub usual: f32,
}

/// The rules for the shade who guards the first relic, and for the favourite who comes to help.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShadeRules {
    pub ways: Vec<ShadeWay>,
    pub weaknesses: Vec<ShadeWeakness>,
    pub gifts: Vec<FavouriteGift>,
    /// How many gifts a favourite has as a shade. In person she has one more.
    pub gifts_as_a_shade: usize,
    /// The share of her waits that each omen spent on her takes off, up to half.
    pub haste_per_omen: f32,
    /// What a shade gives to one who lays her to rest.
    pub blessing: Vec<super::Reward>,
}

/// One way in which a shade fights, for one stage.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShadeWay {
    pub from: DeedMeasure,
    /// What the player is told as the stage begins. `{count}` is the number of her deeds, as "once" or "five times".
    pub story: String,
    pub attacks: Vec<AttackId>,
    pub summons: Option<Encounter>,
}

/// A way past a shade, which only her page of the chronicle tells.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShadeWeakness {
    pub from: DeedMeasure,
    pub story: String,
    pub lure: Option<f32>,
    pub price: Option<Price>,
    #[serde(default)]
    pub blind: bool,
}

/// Something that the favourite does for the sailor, whenever it is ready and of use.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FavouriteGift {
    pub from: DeedMeasure,
    pub means: String,
    /// Seconds until she can do it again.
    pub cooldown: f32,
    pub effects: Vec<Effect>,
}
