//! The ending: how the run went, why, and one key to go again.

use bevy::prelude::*;

use super::InView;
use crate::game::input::{Action, asked};
use crate::game::screen::{Whereabouts, WorldSeed, draw_a_new_world, go_to};
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::leviathan::doors::Visited;
use crate::leviathan::explorer::Explorer;
use crate::leviathan::loot::Haul;
use crate::leviathan::outcome::{Outcome, Record};
use crate::leviathan::{Anatomy, Clock, prose};

/// Seconds for the last moment to be seen before the page covers it.
const LINGER: f32 = 1.2;

#[derive(Component)]
struct Ending;

pub(super) fn plugin(app: &mut App) {
    let choices = (
        (draw_a_new_world, go_to(Screen::Leviathan)).run_if(asked(Action::Confirm)),
        go_to(Screen::Leviathan).run_if(asked(Action::Again)),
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
            spawn.run_if(is_due.and_then(not(any_with_component::<Ending>))),
        )
            .in_set(InView)
            .in_set(Frame::Advance),
    );
}

fn spawn(
    explorer: Single<(&Explorer, &Haul)>,
    mut commands: Commands,
    visited: Query<(), With<Visited>>,
    (outcome, record, anatomy, clock, seed): (Res<Outcome>, Res<Record>, Res<Anatomy>, Res<Clock>, Res<WorldSeed>),
) {
    let (explorer, haul) = *explorer;
    let epitaph = prose::epitaph(*outcome, haul.gold());
    let has_escaped = *outcome == Outcome::Escaped;
    let verdict = format!("{} {}", explorer.name, if has_escaped { "escaped" } else { "died" });
    commands.insert_resource(Whereabouts(verdict.clone()));
    let seconds = clock.seconds() as u32;
    let figures = [
        (haul.gold().to_string(), if has_escaped { "gold brought up" } else { "gold lost" }),
        (format!("{} of {}", visited.iter().len(), anatomy.organs.len()), "organs found"),
        (record.slain.to_string(), "slain"),
        (format!("{}:{:02}", seconds / 60, seconds % 60), "in the beast"),
    ];
    commands.spawn((Ending, overlay())).with_children(|overlay| {
        overlay.spawn(page(700.0)).with_children(|page| {
            page.spawn(heading(&verdict, 16.0, if has_escaped { GOLD } else { ALARM }));
            page.spawn(text(epitaph.title.clone(), 42.0, BRIGHT));
            page.spawn((italic(epitaph.story.clone(), 19.0, PLAIN), centred()));
            page.spawn(figures_row(figures));
            page.spawn(rule(percent(100), TRIM));
            if let Some(advice) = &epitaph.advice {
                page.spawn((text(advice.clone(), 17.0, GOLD), centred()));
            }
            page.spawn((
                row(10.0),
                children![
                    button("A new beast", "Enter", Action::Confirm),
                    button("This one again", "Backspace", Action::Again),
                    button("Title", "T", Action::Quit),
                ],
            ));
            page.spawn(italic(format!("Seed {}", seed.0), 16.0, QUIET));
        });
    });
}
