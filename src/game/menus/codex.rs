//! The codex: what the player has met, and what to do about it.

use bevy::prelude::*;

use super::{MenuPage, ReplacesMenu, menu_header, paragraph, spawn_pager};
use crate::art::leviathan::bestiary::{self, CreaturePose};
use crate::art::{Canvas, relics};
use crate::content::Rulebook;
use crate::game::descriptions::describe_power;
use crate::game::guide::codex_prose;
use crate::game::ui::*;
use crate::rules::words::capitalised;
use crate::save::{Codex, CodexPage};

/// How many codex entries are listed at once.
const ENTRIES_PER_PAGE: usize = 24;

/// The index of the tab for what house rules add, which needs no unlocking.
const HOMEBREW_TAB: usize = 5;

/// The index of the codex tab that an entry belongs to.
fn section_of(met: &CodexPage) -> usize {
    match met {
        CodexPage::Rule(_) => 0,
        CodexPage::Organ(_) => 1,
        CodexPage::Creature(_) => 2,
        CodexPage::Relic(_) => 3,
        CodexPage::Combo(_) => 4,
    }
}

/// The display name of a codex entry.
fn entry_title(met: &CodexPage, rulebook: &Rulebook) -> String {
    match met {
        CodexPage::Rule(key) => codex_prose().rules.get(key).map_or(key, |rule| &rule.title).clone(),
        CodexPage::Organ(kind) => kind.name().into(),
        CodexPage::Combo(combo) => codex_prose().combos[combo].title.clone(),
        CodexPage::Creature(species) => capitalised(&rulebook.bestiary[species].name),
        CodexPage::Relic(make) => make.bare_name(),
    }
}

/// A codex entry's picture, its line of statistics and its description.
fn entry_details(met: &CodexPage, rulebook: &Rulebook) -> (Option<Canvas>, String, String) {
    match met {
        CodexPage::Rule(key) => {
            (None, default(), codex_prose().rules.get(key).map_or(default(), |rule| rule.words.clone()))
        }
        CodexPage::Combo(combo) => (None, default(), codex_prose().combos[combo].words.clone()),
        CodexPage::Organ(kind) => {
            let air = format!("Air: {:?}", rulebook.leviathan.air(*kind)).to_lowercase();
            (None, capitalised(&air), codex_prose().organs[kind].clone())
        }
        &CodexPage::Creature(species) => {
            let (line, spine) = (&rulebook.bestiary[&species], bestiary::initial_spine(Vec2::ZERO, Vec2::X));
            let stance = CreaturePose { spine: &spine, ..CreaturePose::still(Vec2::ZERO, Vec2::X, 1) };
            let figures = format!("HD {} · Def {} · Move {} · Damage {}", line.hd, line.def, line.mv, line.damage);
            (
                bestiary::spider::SpiderFigure::of_body(line.body, 0)
                    .is_none()
                    .then(|| (bestiary::body_art(line.body).paint)(&stance)),
                figures,
                rulebook.replace_creature_name(species, &line.codex),
            )
        }
        &CodexPage::Relic(make) => {
            let power = rulebook.power_of(make).1;
            (
                Some(relics::portrait(make)),
                power.name.clone(),
                format!("{}.", capitalised(&describe_power(power, ". "))),
            )
        }
    }
}

/// Fills the page with the codex's tabs, one section's entries, and the details of the open entry.
pub(super) fn build_codex_page(
    In((page, section, open)): In<(Entity, usize, usize)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (codex, rulebook): (Res<Codex>, Res<Rulebook>),
) {
    // A creature of other house rules keeps its page, for when they are in force again.
    let is_known =
        |met: &&CodexPage| !matches!(met, CodexPage::Creature(species) if !rulebook.bestiary.contains_key(species));
    let of = |section: usize| codex.pages.iter().filter(is_known).filter(move |met| section_of(met) == section);
    let sections = [
        ("Rules", codex_prose().rules.len()),
        ("Organs", codex_prose().organs.len()),
        ("Creatures", rulebook.bestiary.len()),
        ("Relics", 0),
        ("Combinations", codex_prose().combos.len()),
    ];
    let (additions, listed) = (rulebook.additions(), Vec::from_iter(of(section)));
    let (titles, details): (Vec<String>, _) = match section {
        HOMEBREW_TAB => (
            additions.iter().map(|added| added.name.clone()).collect(),
            additions.get(open).map(|added| (None, capitalised(added.sort), added.words.clone())),
        ),
        _ => (
            listed.iter().map(|met| entry_title(met, &rulebook)).collect(),
            listed.get(open).map(|met| entry_details(met, &rulebook)),
        ),
    };
    let count = |place: usize, all: usize| match all {
        0 => of(place).count().to_string(),
        _ => format!("{} of {all}", of(place).count()),
    };
    let labels =
        sections.into_iter().enumerate().map(|(place, (title, all))| format!("{title}: {}", count(place, all)));
    let labels = labels.chain((!additions.is_empty()).then(|| "Homebrew".into()));
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("Codex"));
        page.spawn(row(8.0)).with_children(|tabs| {
            for (place, label) in labels.enumerate() {
                tabs.spawn((
                    chip(&label, place == section),
                    Focusable { is_main: place == section },
                    ReplacesMenu(MenuPage::Codex(place, 0)),
                ));
            }
        });
        page.spawn(horizontal_rule(percent(100), TRIM));
        let leaf = open / ENTRIES_PER_PAGE;
        page.spawn(Node { width: percent(100), min_height: px(330), column_gap: px(24), ..default() }).with_children(
            |columns| {
                let list = Node {
                    width: px(500),
                    flex_wrap: FlexWrap::Wrap,
                    align_content: AlignContent::Start,
                    row_gap: px(7),
                    ..row(6.0)
                };
                columns.spawn(list).with_children(|list| {
                    for (place, title) in titles.iter().enumerate().skip(leaf * ENTRIES_PER_PAGE).take(ENTRIES_PER_PAGE)
                    {
                        list.spawn((chip(title, place == open), ReplacesMenu(MenuPage::Codex(section, place))));
                    }
                });
                columns.spawn(Node { width: px(460), align_items: AlignItems::Start, ..column(6.0) }).with_children(
                    |leaf| {
                        let Some((portrait, figures, words)) = details else {
                            leaf.spawn(paragraph(italic(
                                "Nothing yet. These pages fill as you watch and explore.",
                                18.0,
                                QUIET,
                            )));
                            return;
                        };
                        leaf.spawn(text(titles[open].clone(), 26.0, BRIGHT));
                        leaf.spawn(text(figures, 16.0, GOLD));
                        leaf.spawn(paragraph(with_key_names(text(words, 18.0, PLAIN))));
                        portrait
                            .into_iter()
                            .for_each(|portrait| _ = leaf.spawn(canvas_image(&mut images, &portrait, 2)));
                    },
                );
            },
        );
        spawn_pager(page, leaf, titles.len().div_ceil(ENTRIES_PER_PAGE), |leaf| {
            MenuPage::Codex(section, leaf * ENTRIES_PER_PAGE)
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_creature_has_its_page_and_a_body() {
        for line in Rulebook::standard().bestiary.values() {
            assert!(!line.codex.is_empty() && bestiary::body_art(line.body).id == line.body, "{}", line.name);
        }
    }
}
