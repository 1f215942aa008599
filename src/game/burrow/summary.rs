//! The page that tells the age, once it is over.

use bevy::prelude::*;

use super::chronicle::Chronicle;
use super::playhead::{Playhead, Shown};
use crate::burrow::chronicle::list;
use crate::burrow::{Age, Annals, Ending, Happening, Who};
use crate::game::input::{Action, asked};
use crate::game::screen::{Whereabouts, draw_a_new_world, go_to};
use crate::game::ui::*;
use crate::game::{Frame, Screen};

#[derive(Component)]
struct Summary;

pub(super) fn plugin(app: &mut App) {
    let is_over = |playhead: Res<Playhead>| playhead.is_finished;
    app.add_systems(
        Update,
        (
            (
                go_to(Screen::Leviathan).run_if(asked(Action::Confirm)),
                (draw_a_new_world, go_to(Screen::Burrow)).run_if(asked(Action::NewWorld)),
            )
                .run_if(is_over)
                .in_set(Frame::Advance),
            show.in_set(Frame::Paint),
        )
            .run_if(in_state(Screen::Burrow)),
    );
}

/// It can be put aside, to look at the ruin.
fn show(
    mut commands: Commands,
    summary: Option<Single<(Entity, &mut Visibility), With<Summary>>>,
    shown: Shown,
    (age, chronicle, asked): (Res<Age>, Res<Chronicle>, Res<crate::game::input::Asked>),
) {
    match (summary.map(Single::into_inner), shown.playhead.is_finished) {
        (None, true) => spawn(&mut commands, &age, &shown.annals, &chronicle),
        (Some((summary, _)), false) => commands.entity(summary).despawn(),
        (Some((_, mut visibility)), true) if asked.contains(&Action::Back) || asked.contains(&Action::SkipToEnd) => {
            visibility.toggle_inherited_hidden()
        }
        _ => {}
    }
}

fn spawn(commands: &mut Commands, age: &Age, annals: &Annals, chronicle: &Chronicle) {
    let verdict = match age.ending {
        Some(Ending::WebOpened) => "The Web was opened",
        Some(Ending::LoneQueen) => "Only the Queen was left",
        Some(Ending::Extinct) => "None was left",
        Some(Ending::YearLimit) | None => "The age wore out",
    };
    commands.insert_resource(Whereabouts(verdict.into()));
    let closing = annals.happenings().position(|happening| matches!(happening, Happening::AgeEnded { .. }));
    let figures = [
        (age.date.year() as usize, "years"),
        (annals.spiders_ever(), "spiders"),
        (annals.peak_population(), "at the most"),
        (annals.fights().count(), "fights"),
    ];

    commands.spawn((Summary, overlay())).with_children(|overlay| {
        overlay.spawn(page(820.0)).with_children(|page| {
            page.spawn(text(age.name.clone(), 40.0, BRIGHT));
            page.spawn(heading(verdict, 17.0, GOLD));
            page.spawn((
                italic(closing.and_then(|entry| chronicle.line_for(entry)).unwrap_or_default(), 18.0, PLAIN),
                centred(),
            ));
            page.spawn(figures_row(figures.map(|(figure, counts)| (figure.to_string(), counts))));
            page.spawn(rule(percent(100), TRIM));
            for (title, words) in sections(age, annals).into_iter().filter(|(_, words)| !words.is_empty()) {
                let title = (
                    heading(title, 13.0, GOLD),
                    Node { width: px(130), flex_shrink: 0.0, margin: UiRect::top(px(3)), ..default() },
                );
                page.spawn((
                    Node { width: percent(100), ..default() },
                    children![title, (text(words, 17.0, PLAIN), Node { width: px(610), ..default() })],
                ));
            }
            page.spawn(rule(percent(100), TRIM));
            page.spawn(italic(format!("Far off, something vast is feeding. Seed {}", age.seed), 16.0, QUIET));
            page.spawn((
                row(12.0),
                children![
                    button("Into the Leviathan", "Enter", Action::Confirm),
                    button("See the ruin", "Esc", Action::Back),
                    button("Another world", "N", Action::NewWorld),
                ],
            ));
        });
    });
}

fn sections(age: &Age, annals: &Annals) -> Vec<(&'static str, String)> {
    let names = |party: &[Who]| list(&party.iter().map(Who::styled).collect::<Vec<_>>());
    let queens = annals.queens().map(|(queen, title, crowned)| {
        let fell = annals.entries.iter().find(|entry| entry.date >= crowned && entry.census.spider(queen.id).is_none());
        let until = fell.map_or("the end".into(), |entry| entry.date.year().to_string());
        format!("{} {title} (year {} to {until})", queen.name, crowned.year())
    });
    let mut treasures: Vec<String> = annals.treasures().map(str::to_owned).collect();
    if treasures.len() > 7 {
        let more = treasures.split_off(6).len();
        treasures.push(format!("{more} more"));
    }
    let mut sections = vec![
        ("Queens", queens.collect::<Vec<_>>().join(", then ")),
        ("Treasures", list(&treasures).replacen("the", "The", 1)),
    ];
    if let Some(Happening::Parted { left, stayed, .. }) = annals.happenings().last() {
        sections.push((if age.ending == Some(Ending::WebOpened) { "Emigrants" } else { "Scattered" }, names(left)));
        sections.push(("Stayed", names(stayed)));
    }
    sections
}
