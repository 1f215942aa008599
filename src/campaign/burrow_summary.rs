//! Summarises Act I in a few lines, for a player who did not watch it.

use crate::burrow::lore::{describe_last_queens_fate, reigns};
use crate::burrow::{BurrowState, History, SpiderAgeEnding};
use crate::content::LandId;
use crate::rules::words::{capitalised, counted};

/// Writes a few sentences on Act I: where and how long, how it ended, what followed, and the last Queen's fate.
pub(super) fn summarise_burrow(age: &BurrowState, annals: &History) -> Vec<String> {
    let reigns = reigns(&annals.entries);
    let years = counted(age.date.year() as usize, "year");
    let land = &LandId::of(&age.seed).def().name;
    let halls = annals.elders().map(|people| format!(", among the halls of the {}", people.name())).unwrap_or_default();
    let crowned =
        if reigns.len() > 1 { format!(" They crowned {}.", counted(reigns.len(), "Queen")) } else { String::new() };
    let fate = describe_last_queens_fate(&annals.entries).unwrap_or("Nobody lived to be crowned.".into());
    let end = match (age.ending, annals.emigrants().len()) {
        (Some(SpiderAgeEnding::WebOpened), 0) => {
            "At last they opened the Web of Worlds, and nobody dared go through.".into()
        }
        (Some(SpiderAgeEnding::WebOpened), left) => format!(
            "At last they opened the Web of Worlds. {} went through, and came out inside a sea monster.",
            capitalised(&counted(left, "sister"))
        ),
        (Some(SpiderAgeEnding::LoneQueen), _) => "In the end the Queen had nobody left to eat.".into(),
        (Some(SpiderAgeEnding::Extinct), _) => "In the end the last of them killed each other.".into(),
        _ => "In the end the age simply wore out.".into(),
    };
    let disaster = annals.disaster().map_or("ruin".into(), |disaster| disaster.shape.name().to_lowercase());
    let spoils = match annals.treasures().count() {
        0 => "looters, who found nothing worth the climb".into(),
        made => format!("looters, for the {} that the spiders had made", counted(made, "treasure")),
    };
    vec![
        format!("For {years}, giant spiders dug under {land}{halls}, and ate one another.{crowned}"),
        end,
        format!("Then came {disaster}, and monsters, and last of all {spoils}."),
        fate,
    ]
}
