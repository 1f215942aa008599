//! The table of screenshot scenes.

use super::ShotScene::{self, Burrow, Leviathan, Title};
use super::burrow::BurrowScene::{self, Height, MapMoment, Moment};
use super::leviathan::LeviathanScene::{self, Inside};
use crate::burrow::model::elder_event::{ElderDeed, ElderEvent};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::burrow::{Era, HistoryEvent as H, RoomKind, Season, SpiderAgeEnding};
use crate::content::SiteKind::{Organ, Wreck};
use crate::content::{Disaster, HuntResult, OrganKind, WreckKind};
use crate::game::burrow::director::deserves_close_up;

/// Every scene that `silkmaw shot` can capture: its name, its description, and how it is set up.
#[rustfmt::skip]
pub const SCENES: &[(&str, &str, ShotScene)] = &[
    ("title", "the title screen", Title),
    ("dawn", "the end of the Primordial Age", Burrow(Moment(|at| at.era == Era::Primordial && matches!(at.happening, H::Upheaved(_)), 1.6))),
    ("elders", "the last hall of the dwarves or dark elves being dug", Burrow(MapMoment(|at| matches!(at.happening, H::Elders(ElderEvent { deed: ElderDeed::Built(..), .. })), 1.0))),
    ("burrow", "the burrow at the height of its age, in fall", Burrow(Height(Season::Fall))),
    ("spring", "the same, in spring", Burrow(Height(Season::Spring))),
    ("summer", "the same, in summer", Burrow(Height(Season::Summer))),
    ("fall", "the same as burrow", Burrow(Height(Season::Fall))),
    ("winter", "the same, in winter", Burrow(Height(Season::Winter))),
    ("page", "the same, zoomed out", Burrow(BurrowScene::Page)),
    ("card", "the same, with a spider's card", Burrow(BurrowScene::Card)),
    ("family", "the same, with her family tree", Burrow(BurrowScene::FamilyTree)),
    ("height", "the burrow in its fullest season, whichever that is", Burrow(BurrowScene::Zenith)),
    ("hatching", "an egg sac bursting", Burrow(Moment(|at| matches!(at.happening, H::EggSacsBurst { .. }), 1.4))),
    ("hunt", "hunters in the forest", Burrow(Moment(|at| matches!(at.happening, H::Hunted { catch: HuntResult::Travellers(_), .. }) && at.date.year() <= 3, 0.34))),
    ("digging", "the Web of Worlds' tunnel being dug", Burrow(Moment(|at| matches!(at.happening, H::Dug { kind: RoomKind::WebOfWorlds, .. }), 0.66))),
    ("tribute", "prey carried to the Queen", Burrow(Moment(|at| matches!(at.happening, H::TributePaid { .. }), 0.55))),
    ("fight", "a fight, as its dice fall", Burrow(Moment(deserves_close_up, 0.8))),
    ("usurpation", "a Queen being eaten", Burrow(Moment(|at| matches!(&at.happening, H::Fought(fight) if fight.is_usurpation()), 1.1))),
    ("crowning", "a crowning", Burrow(Moment(|at| matches!(at.happening, H::Crowned { .. }), 1.7))),
    ("opening", "the Opening of the Web", Burrow(Moment(|at| matches!(at.happening, H::AgeEnded { ending: SpiderAgeEnding::WebOpened, .. }), 1.3))),
    ("earthquake", "that disaster", Burrow(BurrowScene::Disaster(Disaster::Earthquake, 0.9))),
    ("volcano", "that disaster", Burrow(BurrowScene::Disaster(Disaster::Volcano, 1.1))),
    ("river", "that disaster", Burrow(BurrowScene::Disaster(Disaster::River, 1.1))),
    ("plague", "that disaster", Burrow(BurrowScene::Disaster(Disaster::Plague, 1.1))),
    ("fallen_star", "that disaster", Burrow(BurrowScene::Disaster(Disaster::FallenStar, 1.1))),
    ("primordial", "that disaster", Burrow(BurrowScene::Disaster(Disaster::Primordial, 1.1))),
    ("clash", "a fight in the Age of Monsters", Burrow(MapMoment(|at| matches!(at.happening, H::InTheRuin(MonsterEvent::Met(_))), 0.8))),
    ("looting", "a relic on its way to the sea", Burrow(MapMoment(|at| matches!(&at.happening, H::InTheRuin(MonsterEvent::Left { carried, .. }) if carried.iter().any(|it| it.treasure().is_some())), 0.7))),
    ("ruin", "the last year of the Age of Monsters", Burrow(BurrowScene::Ruin)),
    ("summary", "the page that ends Act I", Burrow(BurrowScene::Summary)),
    ("interlude", "the three relics, and how they reached the sea", Leviathan(LeviathanScene::Interlude)),
    ("sailors", "the choice of sailor", Leviathan(LeviathanScene::Sea(None))),
    ("traces", "a wreck adrift", Leviathan(LeviathanScene::Sea(Some(2.0)))),
    ("whirlpool", "the beast's lair", Leviathan(LeviathanScene::Sea(Some(22.0)))),
    ("sea", "the beast, risen", Leviathan(LeviathanScene::Sea(Some(25.6)))),
    ("mouth", "the Mouth", Leviathan(Inside(Organ(OrganKind::Mouth), 1.9))),
    ("throat", "the Throat", Leviathan(Inside(Organ(OrganKind::Throat), 8.5))),
    ("stomach", "the Stomach", Leviathan(Inside(Organ(OrganKind::Stomach), 0.0))),
    ("bowels", "the Bowels", Leviathan(Inside(Organ(OrganKind::Bowels), 1.9))),
    ("gills", "the Gills", Leviathan(Inside(Organ(OrganKind::Gills), 1.0))),
    ("lungs", "the Lungs", Leviathan(Inside(Organ(OrganKind::Lungs), 0.0))),
    ("heart", "the Heart", Leviathan(Inside(Organ(OrganKind::Heart), 4.2))),
    ("veins", "the Veins", Leviathan(Inside(Organ(OrganKind::Veins), 0.0))),
    ("egg_cavity", "an Egg Cavity", Leviathan(Inside(Organ(OrganKind::EggCavity), 0.0))),
    ("air_bladder", "an Air Bladder", Leviathan(Inside(Organ(OrganKind::AirBladder), 0.0))),
    ("fire", "an Egg Cavity, with a torch thrown in", Leviathan(LeviathanScene::Fire)),
    ("ship", "inside a ship", Leviathan(Inside(Wreck(WreckKind::Ship), 0.0))),
    ("wreck", "inside a ruined ship", Leviathan(Inside(Wreck(WreckKind::RuinedShip), 0.0))),
    ("relic", "one of the three", Leviathan(LeviathanScene::Relic(false))),
    ("provenance", "a relic's page of the chronicle", Leviathan(LeviathanScene::Relic(true))),
    ("emigrant", "an emigrant in her web", Leviathan(LeviathanScene::Emigrant(false))),
    ("biography", "her page of the chronicle", Leviathan(LeviathanScene::Emigrant(true))),
    ("feature", "a feature in the Bowels, with its offer", Leviathan(LeviathanScene::Feature)),
    ("guardian", "a guardian, waiting by its relic", Leviathan(LeviathanScene::Guardian(false))),
    ("guardian_fight", "the same, roused", Leviathan(LeviathanScene::Guardian(true))),
    ("flood", "the Stomach under water, near a pocket of air", Leviathan(LeviathanScene::Flood)),
    ("chase", "the same, after the third relic", Leviathan(LeviathanScene::Chase)),
    ("ascent", "the swim up, with the beast behind", Leviathan(LeviathanScene::Ascent)),
    ("melee", "the Stomach, with three bands put into it", Leviathan(LeviathanScene::Melee)),
    ("skill", "the same, as a cook sets light to them", Leviathan(LeviathanScene::Skill)),
    ("perks", "the choice of a perk", Leviathan(LeviathanScene::Perks)),
    ("kit", "the sailor's kit", Leviathan(LeviathanScene::Kit)),
    ("crew", "one sailor of each trade", Leviathan(LeviathanScene::Crew)),
    ("creatures", "one of each creature but the guardians", Leviathan(LeviathanScene::Creatures)),
    ("map", "the map, with every organ found", Leviathan(LeviathanScene::Map)),
    ("swim", "the swim up", Leviathan(LeviathanScene::Swim)),
    ("ending", "the page that ends Act II", Leviathan(LeviathanScene::Ending)),
    ("death", "the same, after a death", Leviathan(LeviathanScene::Death)),
];
