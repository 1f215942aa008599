//! The results dialog at the end of a dive: a picture, a few lines, and buttons to play again.

use bevy::prelude::*;

use super::DiveViewSystems;
use crate::action::components::Player;
use crate::action::outcome::{DamageSource, DiveOutcome};
use crate::action::sailor::Sailor;
use crate::art::leviathan::bestiary::body_art;
use crate::art::leviathan::bestiary::spider::SpiderFigure;
use crate::art::leviathan::endings::{paint_death, paint_escape};
use crate::art::leviathan::sailor::Outfit;
use crate::content::Rulebook;
use crate::game::input::action_requested;
use crate::game::input_action::InputAction;
use crate::game::menu_stack::{MenuPage, OpensMenu};
use crate::game::modes::{Pilot, SeaPhase, switch_to_state};
use crate::game::screen::{LocationLabel, WorldSeed, go_to_screen};
use crate::game::ui::*;
use crate::game::world_rules::{randomise_world, world_label};
use crate::game::{FrameSet, Screen};
use crate::leviathan::run_stats::RunStats;
use crate::leviathan::sea::DiveParty;
use crate::leviathan::summary::{self, RunSummary};
use crate::leviathan::swim::Swimming;
use crate::rules::Seed;
use crate::save::WorldRules;

/// Seconds between the end of a dive and the results dialog covering it.
const RESULTS_DELAY_SECONDS: f32 = 1.0;

/// Marks the results dialog shown after a dive.
#[derive(Component)]
struct DiveResultsDialog;

pub(super) fn plugin(app: &mut App) {
    let has_died = |outcome: Option<Res<DiveOutcome>>| matches!(outcome.as_deref(), Some(DiveOutcome::Died(_)));
    let wants_a_new_beast =
        action_requested(InputAction::NewWorld).or_else(action_requested(InputAction::Confirm).and_then(not(has_died)));
    let is_in_port = |rules: Res<WorldRules>| rules.is_in_port();
    let single_world_choices = (
        (keep_the_sailor, switch_to_state(Pilot::Player), go_to_screen(Screen::Leviathan))
            .run_if(action_requested(InputAction::Confirm).and_then(has_died)),
        (randomise_world, switch_to_state(Pilot::Player), go_to_screen(Screen::Sea)).run_if(wants_a_new_beast),
        (switch_to_state(Pilot::Player), go_to_screen(Screen::Sea)).run_if(action_requested(InputAction::Again)),
    );
    let choices = (
        single_world_choices.run_if(not(is_in_port)),
        (switch_to_state(Pilot::Player), go_to_screen(Screen::Sea), switch_to_state(SeaPhase::Port))
            .run_if(action_requested(InputAction::Confirm).and_then(is_in_port)),
        (randomise_world, go_to_screen(Screen::Title)).run_if(action_requested(InputAction::Quit)),
    );
    let is_due = |outcome: Option<Res<DiveOutcome>>, time: Res<Time>, mut waited: Local<f32>| {
        *waited = if outcome.is_some() { *waited + time.delta_secs() } else { 0.0 };
        *waited > RESULTS_DELAY_SECONDS
    };
    app.add_systems(
        Update,
        (
            choices.run_if(any_with_component::<DiveResultsDialog>),
            summary::summarise_run
                .pipe(spawn_results_dialog)
                .run_if(is_due.and_then(not(any_with_component::<DiveResultsDialog>))),
        )
            .in_set(DiveViewSystems)
            .in_set(FrameSet::Advance),
    );
}

/// Readies the sailor who began this dive to begin it again, with the scene at sea skipped.
fn keep_the_sailor(mut commands: Commands, (record, seed, rulebook): (Res<RunStats>, Res<WorldSeed>, Res<Rulebook>)) {
    commands.insert_resource(DiveParty::of_trade(record.trade, &seed, &rulebook));
}

/// A few lines on a dive in the world of the day, which give nothing of the world away.
fn shared_lines(tale: &RunSummary, seed: &Seed, rulebook: &Rulebook) -> Vec<String> {
    let (date, seconds) = (String::from_iter(seed.to_string().chars().take(10)), tale.clock.seconds() as u32);
    let vow = rulebook.name_vows(&rulebook.circumstances.vows).unwrap_or_default();
    vec![
        format!("Silkmaw {date}: the {}, under {vow}", rulebook.trades[&tale.record.trade].name),
        tale.ending.as_ref().map_or(String::new(), |(_, epitaph)| epitaph.title.clone()),
        format!(
            "{} of 3 relics in {}:{:02}, score {}",
            tale.relics_brought_up().count(),
            seconds / 60,
            seconds % 60,
            tale.score
        ),
    ]
}

/// Spawns the results dialog from the run's summary. The whole story, and the exports, are in the hall.
fn spawn_results_dialog(
    In(tale): In<RunSummary>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    sailors: Query<(&Sailor, Has<Player>), Or<(With<Player>, With<Swimming>)>>,
    (seed, rules, rulebook): (Res<WorldSeed>, Res<WorldRules>, Res<Rulebook>),
) {
    let Some((outcome, epitaph)) = tale.ending.clone() else { return };
    commands.insert_resource(LocationLabel(tale.headline()));
    let mut sailors = Vec::from_iter(sailors);
    sailors.sort_by_key(|(_, is_the_player)| !is_the_player);
    let outfits = Vec::from_iter(sailors.into_iter().map(|(sailor, _)| Outfit::of(sailor, &rulebook)));
    let (seconds, relics) = (tale.clock.seconds() as u32, Vec::from_iter(tale.relics_brought_up()));
    let time = format!("{}:{:02} in the beast", seconds / 60, seconds % 60);
    let (picture, figures, last_line) = match outcome {
        DiveOutcome::Escaped => (
            paint_escape(&outfits, &relics),
            format!(
                "Score {} · {} of 3 relics · {} gold · {} crew saved · {time}",
                tale.score,
                relics.len(),
                tale.gold,
                tale.crew_saved
            ),
            Some(tale.closing.clone()),
        ),
        DiveOutcome::Died(cause) => {
            let killer = cause
                .species(&rulebook)
                .map(|species| rulebook.bestiary[&species].body)
                .filter(|body| SpiderFigure::of_body(*body, 0).is_none())
                .map(body_art);
            let is_drowned = matches!(cause, DamageSource::DROWNED | DamageSource::DROWNED_AT_SEA);
            (
                paint_death(outfits[0], killer, is_drowned),
                format!("{} of 3 relics reached · {} slain · {time}", tale.record.alarm, tale.record.slain),
                epitaph.advice.clone(),
            )
        }
    };
    commands.spawn((DiveResultsDialog, overlay(), Menu { layer: 1, ..default() })).with_children(|overlay| {
        let [body, footer] = spawn_dialog(overlay, 900.0, 7.0);
        overlay.commands().entity(body).with_children(|page| {
            page.spawn(canvas_image(&mut images, &picture, 3));
            page.spawn(heading(&tale.headline(), 16.0, if outcome == DiveOutcome::Escaped { GOLD } else { ALARM }));
            page.spawn(text(epitaph.title.clone(), 38.0, BRIGHT));
            page.spawn((italic(epitaph.story.clone(), 19.0, PLAIN), centred_text()));
            last_line.into_iter().for_each(|line| _ = page.spawn((text(line, 17.0, GOLD), centred_text())));
            page.spawn((text(format!("{figures} · {}", world_label(&seed, &rules)), 16.0, QUIET), centred_text()));
        });
        overlay.commands().entity(footer).with_children(|page| {
            page.spawn(Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..row(10.0) })
                .with_children(|row| {
                    if rules.voyage.is_some() {
                        row.spawn(button("To port", InputAction::Confirm));
                    } else if outcome == DiveOutcome::Escaped {
                        row.spawn(button("A new beast", InputAction::Confirm));
                    } else {
                        row.spawn(button("Dive again", InputAction::Confirm));
                        row.spawn(button("A new beast", InputAction::NewWorld));
                    }
                    if rules.daily.is_some() {
                        row.spawn((
                            choice_button("Share", ""),
                            OpensMenu(MenuPage::Share(shared_lines(&tale, &seed, &rulebook))),
                        ));
                    } else if rules.voyage.is_none() {
                        row.spawn(button("Another sailor", InputAction::Again));
                    }
                    row.spawn(button("Title", InputAction::Quit));
                });
        });
    });
}
