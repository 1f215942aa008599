//! A civilisation's style: the colours, the shape and the ornament of its great chambers.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;

use crate::art::named_colours::Colours;
use crate::art::palette::Rgb;
use crate::burrow::map::LAIR_HUE_COUNT;
use crate::rules::Dice;
use crate::rules::assets::embedded;
use crate::rules::geometry::oval_distance;
use crate::rules::id::Registry;

/// The contents of `burrow_styles.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StyleFile {
    lights: Registry<String, Colours>,
    schemes: Vec<Scheme>,
}

/// The name of the light for each part of a burrow.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scheme {
    queen: String,
    lairs: [String; LAIR_HUE_COUNT],
    tunnels: String,
    eyes: String,
    web: String,
    ornament: String,
}

/// The lights and schemes, parsed on first use.
static STYLES: LazyLock<StyleFile> = LazyLock::new(|| embedded!("burrow_styles.toml"));

/// How one civilisation builds. Each light is a ramp of eight colours.
#[derive(Clone, Copy)]
pub struct BurrowStyle {
    pub(super) queen: &'static [Rgb],
    pub(super) lairs: [&'static [Rgb]; LAIR_HUE_COUNT],
    pub(super) tunnels: &'static [Rgb],
    pub(super) eyes: &'static [Rgb],
    pub(super) web: &'static [Rgb],
    /// The colours of the ornament.
    pub(super) gilding: &'static [Rgb],
    pub(super) vault: Vault,
    pub(super) ornament: Ornament,
    /// How many bays the Chamber of Countless Eyes has.
    pub(super) bays: u32,
    /// How many spokes the great webs have.
    pub(super) spokes: u32,
}

/// The shape of the great chambers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Vault {
    Round,
    /// It rises to a point.
    Pointed,
    /// It has six straight sides.
    Faceted,
    /// It has lobes, like a flower.
    Scalloped,
    Square,
}

/// What is set round the walls of the great chambers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ornament {
    Fangs,
    Lanterns,
    Skulls,
    Crystals,
    Ribs,
    Studs,
}

impl BurrowStyle {
    pub(super) fn roll(dice: &mut Dice) -> Self {
        use {Ornament::*, Vault::*};
        let (scheme, light) = (dice.pick(&STYLES.schemes), |name: &String| &STYLES.lights[name][..]);
        Self {
            queen: light(&scheme.queen),
            lairs: scheme.lairs.each_ref().map(light),
            tunnels: light(&scheme.tunnels),
            eyes: light(&scheme.eyes),
            web: light(&scheme.web),
            gilding: light(&scheme.ornament),
            vault: *dice.pick(&[Round, Pointed, Faceted, Scalloped, Square]),
            ornament: *dice.pick(&[Fangs, Lanterns, Skulls, Crystals, Ribs, Studs]),
            bays: *dice.pick(&[3, 5, 7]),
            spokes: *dice.pick(&[8, 11, 14, 18]),
        }
    }
}

impl Vault {
    /// The signed distance to the wall of a chamber of this shape that fills `area`, in pixels.
    pub(super) fn wall_distance(self, area: Rect, point: Vec2) -> f32 {
        let (offset, half) = (point - area.center(), area.half_size());
        let unit = offset.abs() / half;
        match self {
            Self::Round => oval_distance(point, area, 0.35),
            Self::Pointed => {
                let rise = ((-offset.y / half.y + 0.15) / 1.3).max(0.0);
                (offset.x.abs() - half.x * (1.0 - rise * rise)).max(offset.y - half.y).max(oval_distance(
                    point,
                    area.inflate(5.0),
                    1.0,
                ))
            }
            Self::Faceted => (unit.y - 1.0).max((unit.x + 0.48 * unit.y - 1.06) * 0.9) * half.min_element(),
            Self::Scalloped => {
                oval_distance(point, area, 0.2) + 2.0 - 6.0 * (offset.to_angle() * 4.0).cos().abs() * half.x / 48.0
            }
            Self::Square => (unit.max_element() - 0.97).max((unit.element_sum() - 1.72) * 0.7) * half.min_element(),
        }
    }

    /// How far an arch of this shape has dropped from its top, from 0 to 1, `across` it from -1 to 1.
    pub(super) fn arch_drop(self, across: f32) -> f32 {
        match self {
            Self::Round => 1.0 - (1.0 - across * across).sqrt(),
            Self::Pointed => across.abs().powf(1.3) * 1.4 - 0.4,
            Self::Faceted => (across.abs() * 2.0 - 1.0).max(0.0),
            Self::Scalloped => across * across * 0.8 + 0.25 * (1.0 - (across * TAU * 0.75).cos().abs()),
            Self::Square => 0.45 * (across.abs() * 2.6).floor(),
        }
    }
}
