//! The results dialog at the end of a dive: how it went, why, and buttons to play again.

use bevy::prelude::*;

use super::InView;
use crate::action::outcome::Outcome;
use crate::art::relics;
use crate::content::Rulebook;
use crate::export::Subject;
use crate::game::input::asked;
use crate::game::input_action::Action;
use crate::game::modes::{Pilot, switch_to};
use crate::game::screen::{Whereabouts, WorldSeed, go_to};
use crate::game::ui::*;
use crate::game::world_rules::{draw_a_new_world, world_label};
use crate::game::{Frame, Screen, exports};
use crate::leviathan::tale::{self, Tale};
use crate::rules::words::capitalised;
use crate::save::WorldRules;

/// Seconds between the end of a dive and the results dialog covering it.
const LINGER: f32 = 1.2;

/// Marks the results dialog shown after a dive.
#[derive(Component)]
struct Ending;

pub(super) fn plugin(app: &mut App) {
    let choices = (
        (draw_a_new_world, switch_to(Pilot::Player), go_to(Screen::Sea)).run_if(asked(Action::Confirm)),
        (switch_to(Pilot::Player), go_to(Screen::Sea)).run_if(asked(Action::Again)),
        (draw_a_new_world, go_to(Screen::Title)).run_if(asked(Action::Quit)),
    );
    let is_due = |outcome: Option<Res<Outcome>>, time: Res<Time>, mut waited: Local<f32>| {
        *waited = if outcome.is_some() { *waited + time.delta_secs() } else { 0.0 };
        *waited > LINGER
    };
    app.add_systems(
        Update,
        (
            choices.run_if(any_with_component::<Ending>),
            tale::tell.pipe(spawn).run_if(is_due.and_then(not(any_with_component::<Ending>))),
        )
            .in_set(InView)
            .in_set(Frame::Advance),
    );
}

/// Spawns the results dialog from the run's summary: verdict, figures, relics, last blows and buttons.
fn spawn(
    In(tale): In<Tale>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (seed, rules, rulebook): (Res<WorldSeed>, Res<WorldRules>, Res<Rulebook>),
) {
    let Some((outcome, epitaph)) = tale.ending.clone() else { return };
    let has_escaped = outcome == Outcome::Escaped;
    let verdict = tale.verdict();
    commands.insert_resource(Whereabouts(verdict.clone()));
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
    commands.spawn((Ending, overlay(), Menu { layer: 1, ..default() })).with_children(|overlay| {
        let [body, footer] = spawn_dialog(overlay, 1040.0, 8.0);
        overlay.commands().entity(body).with_children(|page| {
            let verdict = if has_escaped { format!("{verdict} · score {}", tale.score) } else { verdict };
            page.spawn(heading(&verdict, 16.0, if has_escaped { GOLD } else { ALARM }));
            page.spawn(text(epitaph.title.clone(), 42.0, BRIGHT));
            page.spawn((italic(epitaph.story.clone(), 19.0, PLAIN), centred()));
            page.spawn(figures_row(figures));
            page.spawn((text(tale.story.join(" "), 17.0, QUIET), centred()));
            page.spawn(rule(percent(100), TRIM));
            page.spawn(row(30.0)).with_children(|quest| {
                for &(make, came_up) in &tale.quest {
                    let mut portrait = relics::portrait(make);
                    portrait.retouch_all(|_, colour| if came_up { colour } else { colour.lerp(PLATE, 0.72) });
                    let name = text(capitalised(&make.to_string()), 17.0, if came_up { BRIGHT } else { QUIET });
                    let fate = if came_up { italic("brought up", 15.0, GOLD) } else { italic("lost", 15.0, QUIET) };
                    quest.spawn((
                        row(8.0),
                        children![picture(&mut images, &portrait, 2), (column(0.0), children![name, fate])],
                    ));
                }
            });
            page.spawn((italic(tale.closing.clone(), 17.0, PLAIN), centred()));
            page.spawn(rule(percent(100), TRIM));
            if !has_escaped {
                page.spawn((text(format!("The last blows: {last_blows}"), 16.0, ALARM), centred()));
            }
            if let Some(advice) = &epitaph.advice {
                page.spawn((text(advice.clone(), 17.0, GOLD), centred()));
            }
        });
        overlay.commands().entity(footer).with_children(|page| {
            page.spawn((
                row(10.0),
                children![
                    button("A new beast", Action::Confirm),
                    button("This one again", Action::Again),
                    button("Title", Action::Quit),
                ],
            ));
            page.spawn(exports::offer(Subject::Leviathan, world_label(&seed, &rules)));
        });
    });
}
