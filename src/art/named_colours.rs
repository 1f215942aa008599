//! Reads colours of the palette from data files, where they are written as `"dusk1 earth0 water6"`.

use bevy::prelude::*;
use serde::Deserialize;

use super::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, ROT, Rgb, VOID, WATER};

/// A list of the palette's colours, such as a ramp. Each is named by its ramp and its place on it.
#[derive(Deserialize, Deref)]
#[serde(try_from = "String")]
pub struct Colours(Vec<Rgb>);

impl TryFrom<String> for Colours {
    type Error = String;

    fn try_from(names: String) -> Result<Self, String> {
        let colours =
            names.split_whitespace().map(|name| find_colour(name).ok_or(format!("{name} is not in the palette")));
        colours.collect::<Result<_, _>>().map(Self)
    }
}

/// Looks up a name such as `dusk1`.
fn find_colour(name: &str) -> Option<Rgb> {
    let (ramp, place) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
    let ramp: &[Rgb] = match ramp {
        "dusk" => &DUSK,
        "earth" => &EARTH,
        "flesh" => &FLESH,
        "water" => &WATER,
        "acid" => &ACID,
        "void" => &VOID,
        "bone" => &BONE,
        "rot" => &ROT,
        "danger" => &DANGER,
        _ => return None,
    };
    ramp.get(place.parse::<usize>().ok()?).copied()
}
