//! The results dialog at the end of a dive: how it went, why, and buttons to play again.

use bevy::prelude::*;

use super::DiveViewSystems;
use crate::action::outcome::DiveOutcome;
use crate::art::relics;
use crate::content::Rulebook;
use crate::export::ExportSubject;
use crate::game::input::action_requested;
use crate::game::input_action::InputAction;
use crate::game::modes::{Pilot, switch_to_state};
use crate::game::screen::{LocationLabel, WorldSeed, go_to_screen};
use crate::game::ui::*;
use crate::game::world_rules::{randomise_world, world_label};
use crate::game::{FrameSet, Screen, exports};
use crate::leviathan::summary::{self, RunSummary};
use crate::rules::words::capitalised;
use crate::save::WorldRules;

/// Seconds between the end of a dive and the results dialog covering it.
const RESULTS_DELAY_SECONDS: f32 = 1.2;

/// Marks the results dialog shown after a dive.
#[derive(Component)]
struct DiveResultsDialog;

pub(super) fn plugin(app: &mut App) {
    let choices = (
        (randomise_world, switch_to_state(Pilot::Player), go_to_screen(Screen::Sea))
            .run_if(action_requested(InputAction::Confirm)),
        (switch_to_state(Pilot::Player), go_to_screen(Screen::Sea)).run_if(action_requested(InputAction::Again)),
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

/// Spawns the results dialog from the run's summary: verdict, figures, relics, last blows and buttons.
fn spawn_results_dialog(
    In(tale): In<RunSummary>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (seed, rules, rulebook): (Res<WorldSeed>, Res<WorldRules>, Res<Rulebook>),
) {
    let Some((outcome, epitaph)) = tale.ending.clone() else { return };
    let has_escaped = outcome == DiveOutcome::Escaped;
    let verdict = tale.headline();
    commands.insert_resource(LocationLabel(verdict.clone()));
    let seconds = tale.clock.seconds() as u32;
    let figures = [
        (tale.gold.to_string(), if has_escaped { "gold brought up" } else { "gold lost" }),
        (format!("{} of {}", tale.organs.0, tale.organs.1), "organs found"),
        if has_escaped {
            (tale.crew_saved.to_string(), "crew saved")
        } else {
            (tale.record.slain.to_string(), "slain")
        },
        (format!("{}:{:02}", seconds / 60, seconds % 60), "in the beast"),
    ];
    let last_blows = tale.record.last_blows.iter().map(|wound| {
        format!("{} from {}, {:.0} s before", wound.amount, wound.cause.name(&rulebook), tale.clock.since(wound.at))
            .replace(", 0 s before", "")
            // A line may break only between blows.
            .replace(' ', "\u{a0}")
    });
    let last_blows = last_blows.collect::<Vec<_>>().join("  ·  ");
    commands.spawn((DiveResultsDialog, overlay(), Menu { layer: 1, ..default() })).with_children(|overlay| {
        let [body, footer] = spawn_dialog(overlay, 1040.0, 8.0);
        overlay.commands().entity(body).with_children(|page| {
            let verdict = if has_escaped { format!("{verdict} · score {}", tale.score) } else { verdict };
            page.spawn(heading(&verdict, 16.0, if has_escaped { GOLD } else { ALARM }));
            page.spawn(text(epitaph.title.clone(), 42.0, BRIGHT));
            page.spawn((italic(epitaph.story.clone(), 19.0, PLAIN), centred_text()));
            page.spawn(stats_row(figures));
            page.spawn((text(tale.story.join(" "), 17.0, QUIET), centred_text()));
            page.spawn(horizontal_rule(percent(100), TRIM));
            page.spawn(row(30.0)).with_children(|quest| {
                for &(make, came_up) in &tale.quest {
                    let mut portrait = relics::portrait(make);
                    portrait.recolour_all(|_, colour| if came_up { colour } else { colour.lerp(PLATE, 0.72) });
                    let name = text(capitalised(&make.to_string()), 17.0, if came_up { BRIGHT } else { QUIET });
                    let fate = if came_up { italic("brought up", 15.0, GOLD) } else { italic("lost", 15.0, QUIET) };
                    quest.spawn((
                        row(8.0),
                        children![canvas_image(&mut images, &portrait, 2), (column(0.0), children![name, fate])],
                    ));
                }
            });
            page.spawn((italic(tale.closing.clone(), 17.0, PLAIN), centred_text()));
            page.spawn(horizontal_rule(percent(100), TRIM));
            if !has_escaped {
                page.spawn((text(format!("The last blows: {last_blows}"), 16.0, ALARM), centred_text()));
            }
            if let Some(advice) = &epitaph.advice {
                page.spawn((text(advice.clone(), 17.0, GOLD), centred_text()));
            }
        });
        overlay.commands().entity(footer).with_children(|page| {
            page.spawn((
                row(10.0),
                children![
                    button("A new beast", InputAction::Confirm),
                    button("This one again", InputAction::Again),
                    button("Title", InputAction::Quit),
                ],
            ));
            page.spawn(exports::export_row(ExportSubject::Leviathan, world_label(&seed, &rules)));
        });
    });
}
