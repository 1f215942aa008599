//! Words the ruin's monsters for a table: their stat lines, their factions and the wandering table.

use super::Ruin;
use crate::burrow::lore::describe_strength;
use crate::burrow::model::monster::Monster;
use crate::content::table_terms::armour_class;
use crate::content::{MonsterKind, MonsterRole};
use crate::export::document::{Document, Line};
use crate::export::prose::{LineDealer, MonsterStats, TABLE_PROSE};
use crate::rules::Dice;
use crate::rules::assets::key_of;
use crate::rules::words::capitalised;

/// The rows of the wandering table.
const WANDERING_ROWS: usize = 6;
/// The most creatures whose hit points are listed one by one.
const MOST_LISTED: u32 = 8;

fn stats_of(kind: MonsterKind) -> &'static MonsterStats {
    &TABLE_PROSE.monsters[&key_of(kind)]
}

fn stat_line(MonsterStats { hd, def, mv, damage, sv, mo, .. }: &MonsterStats) -> String {
    format!("HD {hd}, {}, MV {mv}, damage {damage}, SV {sv}, Mo {mo}", armour_class(*def))
}

/// How many creatures a monster or a group is at the table.
fn head_count(monster: &Monster) -> u32 {
    let is_many = monster.kind.is_band() || monster.role() == MonsterRole::Castle;
    if is_many { monster.population * stats_of(monster.kind).per_head } else { 1 }
}

/// What the key calls a monster, as in "Twelve goblins" or "Queen Ilse".
pub(super) fn name(monster: &Monster) -> String {
    capitalised(&match head_count(monster) {
        1 if !monster.kind.is_band() => describe_strength(monster),
        count => format!("{count} × {}", stats_of(monster.kind).one),
    })
}

/// Words a monster's stat line, its rolled hit points and what is special about it.
pub(super) fn describe(monster: &Monster, dice: &mut Dice) -> String {
    let (stats, count) = (stats_of(monster.kind), head_count(monster));
    let mut roll = |_| stats.hd.hit_points(dice.roll(stats.hd.dice), |sides| dice.d(sides)).to_string();
    let hit_points =
        if count > MOST_LISTED { roll(0) + " each" } else { Vec::from_iter((0..count).map(roll)).join(", ") };
    let strange = if monster.is_extraplanar { " It came through the Web, and iron does it half damage." } else { "" };
    format!("{}. Hit points: {hit_points}. {}{strange}", stat_line(stats), stats.special)
}

/// Whether a monster holds ground or has a name, and so can be dealt with.
pub(super) fn is_a_faction(monster: &Monster) -> bool {
    monster.spider.is_some() || monster.role() != MonsterRole::Wanderer
}

/// Writes who holds the ruin, where they are and what they want.
pub(super) fn write_factions(text: &mut Document, ruin: &Ruin) {
    let mut dealer = LineDealer::new(ruin.age.seed.dice("factions"));
    let mut holders = Vec::from_iter(&ruin.census.monsters);
    // Where few hold ground, the wanderers are all that there is to deal with.
    holders.sort_by_key(|monster| !is_a_faction(monster));
    holders.truncate(holders.iter().filter(|monster| is_a_faction(monster)).count().max(3));
    text.heading(2, "Factions");
    if holders.is_empty() {
        text.paragraph("Nothing has stayed. The ruin belongs to whoever wanders in.");
    }
    text.list(holders.into_iter().map(|monster| {
        let wants = dealer.deal(&stats_of(monster.kind).wants);
        (name(monster), Line::from("in ") + ruin.link(ruin.number_at(monster.at)) + format!(". Wants {wants}."))
    }));
}

/// Writes the wandering table: patrols of the groups that live here, and then the kinds that wander anywhere.
pub(super) fn write_wandering_monsters(text: &mut Document, ruin: &Ruin) {
    let groups = ruin.census.monsters.iter().filter(|monster| monster.kind.is_band()).map(|monster| monster.kind);
    let strangers = ruin.rulebook.ages.monsters.kinds.rows().map(|(_, kind)| *kind);
    let mut kinds: Vec<MonsterKind> = Vec::new();
    for kind in groups.take(WANDERING_ROWS / 2).chain([MonsterKind::Looter]).chain(strangers) {
        kinds.extend((!kinds.contains(&kind) && kinds.len() < WANDERING_ROWS).then_some(kind));
    }
    text.heading(2, "Wandering monsters");
    let rows = (1..).zip(&kinds).map(|(face, kind)| {
        let (stats, count) = (stats_of(*kind), if kind.is_band() { "1d4" } else { "1" });
        let words = format!("{}. {}", stat_line(stats), stats.special);
        [format!("{face}"), format!("{count}\u{a0}×\u{a0}{}", stats.one.replace(' ', "\u{a0}")), words].map(Line::from)
    });
    text.table([&format!("d{}", kinds.len()), "Creature", "Check every 3 turns: one comes on 1 in 6"], rows);
}
