//! The data of an upheaval: a geological event of the Primordial Age, or the Great Disaster.

use serde::{Deserialize, Serialize};

use crate::content::{CavernKind, Disaster, RiverSegment};

/// A geological event, such as a river or an earthquake, with the dice that produced it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upheaval {
    pub shape: UpheavalKind,
    /// Its row of the disaster table, if that was rolled on.
    pub disaster: Option<Disaster>,
    /// Each die's sides and face, in order.
    pub rolls: Vec<(u32, u32)>,
    /// The random seed from which the map decides where it falls.
    pub key: u64,
}

/// Which geological event an upheaval is, with its rolled details.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum UpheavalKind {
    Mithral,
    /// Each cave, with the gems in it.
    Caverns(Vec<(CavernKind, u32)>),
    /// Its depths at the left and at the right.
    GoldVein([u32; 2]),
    CaveComplex,
    River(RiverCourse),
    Wyrm,
    Earthquake,
    Volcano,
    Plague,
    FallenStar,
}

impl UpheavalKind {
    /// The name shown to the player.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Mithral => "Mithral",
            Self::Caverns(_) => "Natural caverns",
            Self::GoldVein(_) => "A vein of gold",
            Self::CaveComplex => "A cave complex",
            Self::River(_) => "An underground river",
            Self::Wyrm => "An ancient wyrm",
            Self::Earthquake => "An earthquake",
            Self::Volcano => "A volcano",
            Self::Plague => "A plague",
            Self::FallenStar => "A fallen star",
        }
    }
}

/// The rolled course of an underground river, from the left of the map to the right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RiverCourse {
    /// Its depth at the left, from 1.
    pub source: u32,
    /// Each reach, with the depth at its end: 0 is the surface, and past the last is off the map.
    pub reaches: Vec<(RiverSegment, u32)>,
}

impl RiverCourse {
    /// Whether the river ends by coming up to the surface.
    pub fn surfaces(&self) -> bool {
        self.reaches.last().is_some_and(|(_, depth)| *depth == 0)
    }
}
