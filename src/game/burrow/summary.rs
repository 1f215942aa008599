//! The summary dialog shown when a burrow's history has finished playing.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::chronicle::Chronicle;
use super::playhead::{Playhead, Shown};
use crate::art::burrow::spider::portrait;
use crate::art::burrow::spider_pose::{Guise, Look};
use crate::burrow::lore::{Life, reigns};
use crate::burrow::{Age, Annals, Ending, Happening, Who};
use crate::export::Subject;
use crate::game::input::{Asked, asked};
use crate::game::input_action::Action;
use crate::game::leviathan::Inherited;
use crate::game::screen::{OnScreen, Whereabouts, go_to};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::world_rules::{draw_a_new_world, world_label};
use crate::game::{Frame, Screen, exports};
use crate::rules::words::{capitalised, counted, list, one};
use crate::save::WorldRules;

/// The most Queens that the summary shows with portraits. With more, the lesser ones get one line each.
const PORTRAITS: usize = 4;

/// Marks the summary dialog, and the button that reopens it while it is hidden.
#[derive(Component)]
struct Summary;

pub(super) fn plugin(app: &mut App) {
    let is_over = |playhead: Res<Playhead>| playhead.is_finished;
    let choices = (
        (Inherited::from_what_was_watched, go_to(Screen::Sea)).run_if(asked(Action::Confirm)),
        (draw_a_new_world, go_to(Screen::Burrow)).run_if(asked(Action::NewWorld)),
    );
    app.add_systems(
        Update,
        (
            (choices.run_if(is_over), set_aside.after(super::selection::obey)).in_set(Frame::Advance),
            // Both name the window, and the verdict must come last.
            show.after(super::header::show).in_set(Frame::Paint),
        )
            .run_if(in_state(Screen::Burrow)),
    );
}

/// Hides the summary to show the ruin, or brings it back. Escape is left to open the menu.
fn set_aside(mut parts: Query<&mut Visibility, With<Summary>>, asked: Res<Asked>) {
    if asked.contains(&Action::SkipToEnd) || asked.contains(&Action::Back) && !asked.contains(&Action::Pause) {
        parts.iter_mut().for_each(|mut part| part.toggle_inherited_hidden());
    }
}

/// Spawns the summary once playback has finished, and despawns it if the player seeks back.
fn show(
    mut commands: Commands,
    (parts, rules): (Query<Entity, With<Summary>>, Res<WorldRules>),
    mut images: ResMut<Assets<Image>>,
    (shown, age, chronicle, settings): (Shown, Res<Age>, Res<Chronicle>, Res<Settings>),
    dragged: Query<&Interaction, With<RelativeCursorPosition>>,
) {
    let is_scrubbing = dragged.iter().any(|interaction| *interaction == Interaction::Pressed);
    if !shown.playhead.is_finished {
        parts.iter().for_each(|part| commands.entity(part).despawn());
    } else if parts.is_empty() && !is_scrubbing {
        spawn(&mut commands, (&age, &rules), &shown.annals, &chronicle, &mut images, settings.guise());
    }
}

/// Spawns the summary dialog, and the hidden button that reopens it.
fn spawn(
    commands: &mut Commands,
    (age, rules): (&Age, &WorldRules),
    annals: &Annals,
    chronicle: &Chronicle,
    images: &mut Assets<Image>,
    guise: Guise,
) {
    let verdict = age.ending.map_or("", Ending::verdict);
    commands.insert_resource(Whereabouts(verdict.into()));
    let closing = annals.happenings().position(|happening| matches!(happening, Happening::AgeEnded { .. }));
    let figures = format!(
        "{verdict} · {} years · {} spiders · {} fights",
        age.date.year(),
        annals.spiders_ever(),
        annals.fights().count()
    );
    let corner = placed([None, Some(12.0), Some(super::PANELS.x + 12.0), None], default());
    let way_back = children![button("Back to the summary", Action::SkipToEnd)];
    commands.spawn((Summary, OnScreen, Obstacle, corner, Visibility::Hidden, way_back));
    let menu = Menu { layer: 1, ..default() };
    commands.spawn((Summary, overlay(), menu)).with_children(|overlay| {
        let [body, footer] = spawn_dialog(overlay, 1044.0, 7.0);
        overlay.commands().entity(body).with_children(|page| {
            page.spawn(text(age.name.clone(), 38.0, BRIGHT));
            page.spawn(heading(&figures, 15.0, GOLD));
            page.spawn((
                italic(closing.and_then(|entry| chronicle.line_for(entry)).unwrap_or_default(), 18.0, PLAIN),
                centred(),
            ));
            page.spawn(rule(percent(100), TRIM));
            page.spawn(Node { column_gap: px(28), ..default() }).with_children(|columns| {
                columns
                    .spawn(Node { width: px(490), ..column(6.0) })
                    .with_children(|left| line_of_queens(left, annals, images, guise));
                columns.spawn(Node { width: px(460), ..column(3.0) }).with_children(|right| {
                    for (title, words) in sections(age, annals).into_iter().filter(|(_, words)| !words.is_empty()) {
                        right.spawn((heading(title, 13.0, GOLD), wide(460.0)));
                        right.spawn((
                            text(capitalised(&words), 16.0, PLAIN),
                            Node { margin: UiRect::bottom(px(7)), ..wide(460.0) },
                        ));
                    }
                });
            });
        });
        overlay.commands().entity(footer).with_children(|page| {
            page.spawn(rule(percent(100), TRIM));
            page.spawn((
                row(10.0),
                children![
                    button("Into the Leviathan", Action::Confirm),
                    button("See the ruin", Action::SkipToEnd),
                    button("Another world", Action::NewWorld),
                    button("Title", Action::Quit),
                ],
            ));
            page.spawn(exports::offer(Subject::Burrow, world_label(&age.seed, rules)));
        });
    });
}

/// A node of fixed width for text, which is otherwise measured one word to a line and stretches the page.
fn wide(width: f32) -> Node {
    Node { width: px(width), ..default() }
}

/// Lists every reign, with a portrait and story for the last and the longest.
fn line_of_queens(
    column: &mut RelatedSpawnerCommands<ChildOf>,
    annals: &Annals,
    images: &mut Assets<Image>,
    guise: Guise,
) {
    let reigns = reigns(&annals.entries);
    column.spawn((heading("The line of Queens", 13.0, GOLD), wide(490.0)));
    if reigns.is_empty() {
        column.spawn(text("Nobody lived to be crowned.", 16.0, PLAIN));
    }
    // The longest reigns and the last are told in full, as far as there is room.
    let mut greatest: Vec<usize> = (0..reigns.len()).collect();
    greatest.sort_by_key(|&index| {
        std::cmp::Reverse((index + 1 == reigns.len(), reigns[index].until().0 - reigns[index].from.0))
    });
    greatest.truncate(if reigns.len() <= PORTRAITS {
        PORTRAITS
    } else {
        10_usize.saturating_sub(reigns.len()) / 2 + 1
    });

    for (index, reign) in reigns.iter().enumerate() {
        let title = format!("{}, {}", reign.name(), reign.years());
        let Some(life) = Life::of(&annals.entries, reign.queen.id).filter(|_| greatest.contains(&index)) else {
            column.spawn((text(format!("{title}. {}.", reign.end().unwrap_or_default()), 14.0, QUIET), wide(490.0)));
            continue;
        };
        let words = (
            Node { width: px(400), ..crate::game::ui::column(0.0) },
            children![(text(title, 18.0, BRIGHT), wide(400.0)), (italic(reign.story(), 15.0, PLAIN), wide(400.0))],
        );
        column.spawn((
            row(10.0),
            children![
                picture(images, &portrait(&Look::new(life.spider.id.0, life.spider.look).in_the(guise), true), 2),
                words
            ],
        ));
    }
}

/// The heading and text of each section in the summary's right column: treasures, who left, who stayed, aftermath.
fn sections(age: &Age, annals: &Annals) -> Vec<(&'static str, String)> {
    let some_of = |mut names: Vec<String>, most: usize| {
        if names.len() > most + 1 {
            let more = names.split_off(most).len();
            names.push(format!("{more} more"));
        }
        list(&names)
    };
    let names = |party: &[Who]| some_of(party.iter().map(Who::styled).collect(), 14);
    let mut sections = vec![("Treasures", some_of(annals.treasures().map(|each| each.to_string()).collect(), 10))];
    for entry in &annals.entries {
        if let Happening::Parted { left, stayed, .. } = &entry.happening {
            let queen = entry.census.queen().map(|state| Who { is_queen: true, ..state.spider.who() });
            sections.push((
                if age.ending == Some(Ending::WebOpened) { "Left through the Web" } else { "Scattered" },
                names(left),
            ));
            sections.push(("Stayed", names(&queen.into_iter().chain(stayed.iter().cloned()).collect::<Vec<_>>())));
        }
    }
    let survivors = annals.entries.last().into_iter().flat_map(|entry| &entry.census.monsters);
    let kinds: Vec<_> =
        survivors.clone().filter(|monster| monster.spider.is_none()).map(|monster| monster.kind).collect();
    let others = kinds.iter().enumerate().filter(|&(index, kind)| !kinds[..index].contains(kind)).map(|(_, kind)| {
        match kinds.iter().filter(|each| *each == kind).count() {
            1 => one(kind.name()),
            many => counted(many, kind.name()),
        }
    });
    let spiders = survivors.filter(|monster| monster.spider.is_some()).map(|monster| monster.name.clone());
    let survivors: Vec<String> = spiders.chain(others).collect();
    let holders = if survivors.is_empty() { "nobody".into() } else { some_of(survivors, 6) };
    sections.extend(annals.disaster().map(|disaster| {
        (
            "Afterward",
            format!("Then came {}. In the end the ruin was left to {holders}.", disaster.shape.name().to_lowercase()),
        )
    }));
    sections
}
