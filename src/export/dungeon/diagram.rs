//! Draws the organs as a tree from the Throat, in text so that it reads and prints anywhere.

use std::collections::VecDeque;

use super::Dungeon;
use crate::action::site::Door;
use crate::content::{DoorKind, OrganKind};
use crate::export::document::Line;

/// The sentence under the diagram that explains its notation.
pub(super) const LEGEND: &str =
    "An arrow goes one way only, a length is a vein, and brackets mark a place that is drawn elsewhere.";

/// Draws the sites and passages as the lines of a text tree, breadth first from the Throat.
pub(super) fn draw_tree(dungeon: &Dungeon) -> Vec<Line> {
    let throat = dungeon.anatomy().first_of_kind(OrganKind::Throat);
    // Each site's branches, with whether the site beyond is first met there.
    let mut branches: Vec<Vec<(&Door, bool)>> = vec![Vec::new(); dungeon.sites.len()];
    let (mut met, mut drawn, mut waiting) = (vec![throat], Vec::new(), VecDeque::from([throat]));
    while let Some(site) = waiting.pop_front() {
        for door in dungeon.site(site).doors.iter().filter(|door| door.is_passable) {
            if !drawn.contains(&door.passage) {
                drawn.push(door.passage);
                let is_new = !met.contains(&door.to);
                met.push(door.to);
                waiting.extend(is_new.then_some(door.to));
                branches[site].push((door, is_new));
            }
        }
    }
    let mut lines = vec![dungeon.link(throat) + "  (the way in)"];
    append_branches(dungeon, &branches, throat, "", &mut lines);
    lines
}

/// Appends a line for each passage out of `site`, and recurses into the sites first met there.
fn append_branches(
    dungeon: &Dungeon,
    branches: &[Vec<(&Door, bool)>],
    site: usize,
    indent: &str,
    lines: &mut Vec<Line>,
) {
    for (index, &(door, is_new)) in branches[site].iter().enumerate() {
        let (fork, trunk) = if index + 1 == branches[site].len() { ('└', ' ') } else { ('├', '│') };
        let length = if let DoorKind::Vein { feet } = door.kind { format!("{feet} ft─") } else { String::new() };
        let link = format!("─{length}{} ", if door.is_one_way { '>' } else { '─' });
        let name = match dungeon.link(door.to) {
            title if !is_new => Line::from("[") + title + "]",
            title if dungeon.site(door.to).exit_wall.is_some() => title + "  (a way out)",
            title => title,
        };
        lines.push(Line::from(format!("{indent}{fork}{link}")) + name);
        if is_new {
            append_branches(
                dungeon,
                branches,
                door.to,
                &format!("{indent}{trunk}{}", " ".repeat(link.chars().count())),
                lines,
            );
        }
    }
}
