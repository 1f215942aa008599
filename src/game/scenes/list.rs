//! Each scene's name, what it shows, and how it is set.

use super::Scene::{self, Burrow, Leviathan, Title};
use super::burrow::Act1::{self, Height, Moment};
use super::leviathan::Act2::{self, Organ};
use crate::burrow::{Ending, Era, Happening as H, RoomKind, Season};
use crate::rules::book::{Disaster, Hunt, OrganKind};

#[rustfmt::skip]
pub const SCENES: &[(&str, &str, Scene)] = &[
    ("title", "the title screen", Title),
    ("dawn", "the end of the Primordial Age", Burrow(Moment(|at| at.era == Era::Primordial && matches!(at.happening, H::Upheaved(_)), 1.6))),
    ("burrow", "the burrow at the height of its age, in fall", Burrow(Height(Season::Fall))),
    ("spring", "the same, in spring", Burrow(Height(Season::Spring))),
    ("summer", "the same, in summer", Burrow(Height(Season::Summer))),
    ("fall", "the same as burrow", Burrow(Height(Season::Fall))),
    ("winter", "the same, in winter", Burrow(Height(Season::Winter))),
    ("page", "the same, zoomed out", Burrow(Act1::Page)),
    ("card", "the same, with a spider's card", Burrow(Act1::Card)),
    ("hatching", "an egg sac bursting", Burrow(Moment(|at| matches!(at.happening, H::EggSacsBurst { .. }), 1.4))),
    ("hunt", "hunters in the forest", Burrow(Moment(|at| matches!(at.happening, H::Hunted { catch: Hunt::Travellers(_), .. }) && at.date.year() <= 3, 0.42))),
    ("digging", "the Web of Worlds' tunnel being dug", Burrow(Moment(|at| matches!(at.happening, H::Dug { kind: RoomKind::WebOfWorlds, .. }), 0.66))),
    ("tribute", "prey carried to the Queen", Burrow(Moment(|at| matches!(at.happening, H::TributePaid { .. }), 0.62))),
    ("fight", "a fight, as its dice fall", Burrow(Moment(|at| matches!(at.happening, H::Fought(_)), 0.95))),
    ("usurpation", "a Queen being eaten", Burrow(Moment(|at| matches!(&at.happening, H::Fought(fight) if fight.is_usurpation()), 1.16))),
    ("crowning", "a crowning", Burrow(Moment(|at| matches!(at.happening, H::Crowned { .. }), 1.7))),
    ("opening", "the Opening of the Web", Burrow(Moment(|at| matches!(at.happening, H::AgeEnded { ending: Ending::WebOpened, .. }), 1.3))),
    ("earthquake", "that disaster", Burrow(Act1::Disaster(Disaster::Earthquake, 0.9))),
    ("volcano", "that disaster", Burrow(Act1::Disaster(Disaster::Volcano, 1.1))),
    ("river", "that disaster", Burrow(Act1::Disaster(Disaster::River, 1.1))),
    ("plague", "that disaster", Burrow(Act1::Disaster(Disaster::Plague, 1.1))),
    ("fallen_star", "that disaster", Burrow(Act1::Disaster(Disaster::FallenStar, 1.1))),
    ("primordial", "that disaster", Burrow(Act1::Disaster(Disaster::Primordial, 1.1))),
    ("ruin", "the last year of the Age of Monsters", Burrow(Act1::Ruin)),
    ("summary", "the page that ends Act I", Burrow(Act1::Summary)),
    ("mouth", "the Mouth", Leviathan(Organ(OrganKind::Mouth))),
    ("throat", "the Throat", Leviathan(Organ(OrganKind::Throat))),
    ("stomach", "the Stomach", Leviathan(Organ(OrganKind::Stomach))),
    ("bowels", "the Bowels", Leviathan(Organ(OrganKind::Bowels))),
    ("gills", "the Gills", Leviathan(Organ(OrganKind::Gills))),
    ("lungs", "the Lungs", Leviathan(Organ(OrganKind::Lungs))),
    ("heart", "the Heart", Leviathan(Organ(OrganKind::Heart))),
    ("veins", "the Veins", Leviathan(Organ(OrganKind::Veins))),
    ("egg_cavity", "an Egg Cavity", Leviathan(Organ(OrganKind::EggCavity))),
    ("air_bladder", "an Air Bladder", Leviathan(Organ(OrganKind::AirBladder))),
    ("creatures", "the Stomach, with one band of each creature put into it", Leviathan(Act2::Creatures)),
    ("map", "the map, with every organ found", Leviathan(Act2::Map)),
    ("swim", "the swim up", Leviathan(Act2::Swim)),
    ("ending", "the page that ends Act II", Leviathan(Act2::Ending)),
];
