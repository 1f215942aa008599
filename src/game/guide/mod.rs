//! Teaches the game: shows a hint the first time that something matters, and unlocks its codex page.

mod burrow;
mod hints;
mod leviathan;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::prelude::*;
use serde::Deserialize;

use super::modes::{Pilot, SpectateMode};
use super::{FrameSet, Screen};
use crate::content::OrganKind;
use crate::game::ui::Toasts;
use crate::leviathan::combos::Combo;
use crate::rules::assets::embedded;
use crate::save::{Codex, CodexPage};

/// The codex's text for each organ, rule and combination, from `prose/codex.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CodexProse {
    pub organs: BTreeMap<OrganKind, String>,

    pub rules: BTreeMap<String, CodexRule>,
    pub combos: BTreeMap<Combo, CodexRule>,
}

/// The title and text of a codex page that explains a rule.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CodexRule {
    pub title: String,
    pub words: String,
}

/// The codex's text, parsed on first use.
pub fn codex_prose() -> &'static CodexProse {
    static PROSE: LazyLock<CodexProse> = LazyLock::new(|| embedded!("prose/codex.toml"));
    &PROSE
}

/// The hints and codex pages that apply this frame.
#[derive(Default)]
struct GuideTriggers {
    /// Hint keys, the most urgent first.
    hints: Vec<&'static str>,
    /// Codex pages to unlock.
    met: Vec<CodexPage>,
}

impl GuideTriggers {
    /// Adds each hint key whose condition is true.
    fn add_hints<const N: usize>(&mut self, hints: [(&'static str, bool); N]) {
        self.hints.extend(hints.into_iter().filter(|(_, matters)| *matters).map(|(key, _)| key));
    }

    /// Adds the codex page of each rule whose condition is true.
    fn add_rule_pages<const N: usize>(&mut self, rules: [(&str, bool); N]) {
        self.met.extend(rules.into_iter().filter(|(_, is_met)| *is_met).map(|(key, _)| CodexPage::Rule(key.into())));
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(hints::plugin)
        .add_systems(Update, leviathan::record_lesson.run_if(in_state(Screen::Leviathan)))
        .add_systems(
            Update,
            (
                burrow::burrow_triggers
                    .pipe(unlock_codex_pages)
                    .pipe(hints::spawn_next_hint)
                    .run_if(in_state(Screen::Burrow)),
                leviathan::dive_triggers
                    .pipe(unlock_codex_pages)
                    .pipe(hints::spawn_next_hint)
                    .run_if(in_state(Screen::Leviathan)),
            )
                .run_if(|ambient: Res<State<SpectateMode>>, pilot_mode: Res<State<Pilot>>| {
                    !ambient.is_ambient() && !pilot_mode.is_autopilot()
                })
                .in_set(FrameSet::Paint),
        );
}

/// Adds the triggered pages to the codex, and passes the hint keys on.
fn unlock_codex_pages(
    In(occasion): In<GuideTriggers>,
    mut codex: ResMut<Codex>,
    mut toasts: ResMut<Toasts>,
) -> Vec<&'static str> {
    for met in occasion.met {
        if !codex.pages.contains(&met) {
            if let CodexPage::Combo(combo) = &met {
                toasts.show(format!("New in the codex: {}", codex_prose().combos[combo].title));
            }
            codex.pages.push(met);
        }
    }
    occasion.hints
}
