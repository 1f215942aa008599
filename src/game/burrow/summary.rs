//! The summary that stands beside the ruin when a burrow's history has finished, and leads on to the sea.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::chronicle::ChronicleLog;
use super::layout::{SIDE_PANEL_WIDTH, SidePanel};
use super::playhead::{Playhead, ShownHistory};
use crate::art::burrow::spider::portrait;
use crate::art::burrow::spider_pose::{SpiderLook, SpiderStyle};
use crate::art::palette::{VOID, WATER};
use crate::art::relics;
use crate::burrow::lore::{Biography, describe_holders, describe_last_queens_fate, reigns};
use crate::burrow::{BurrowState, History, HistoryEvent, SpiderAgeEnding, SpiderRef};
use crate::campaign::build_bequest;
use crate::content::Rulebook;
use crate::export::ExportSubject;
use crate::game::descriptions::{describe_haunting, describe_relic_power, describe_rumour};
use crate::game::input::{RequestedActions, action_requested};
use crate::game::input_action::InputAction;
use crate::game::leviathan::BurrowLegacy;
use crate::game::modes::{SeaPhase, switch_to_state};
use crate::game::screen::{LocationLabel, ScreenScoped, go_to_screen};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::world_rules::{randomise_world, world_label};
use crate::game::{FrameSet, Screen, exports};
use crate::leviathan::Anatomy;
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::rules::words::{capitalised, join_with_and};
use crate::save::WorldRules;

/// The most Queens that the summary shows with portraits. With more, the lesser ones get one line each.
const MAX_QUEEN_PORTRAITS: usize = 4;
/// The width of the summary's text, in UI pixels.
const TEXT_WIDTH: f32 = SIDE_PANEL_WIDTH - 68.0;

/// Marks the summary dialog, and the button that reopens it while it is hidden.
#[derive(Component)]
struct BurrowSummary;

pub(super) fn plugin(app: &mut App) {
    let is_over = |playhead: Res<Playhead>| playhead.is_finished;
    let choices = (
        (BurrowLegacy::insert_from_watched_burrow, go_to_screen(Screen::Sea), switch_to_state(SeaPhase::Chase))
            .run_if(action_requested(InputAction::Confirm)),
        (randomise_world, go_to_screen(Screen::Burrow))
            .run_if(action_requested(InputAction::NewWorld).and_then(|rules: Res<WorldRules>| rules.voyage.is_none())),
    );
    app.add_systems(
        Update,
        (
            (choices.run_if(is_over), toggle_summary.after(super::selection::apply_selection_input))
                .in_set(FrameSet::Advance),
            // Both name the window, and the verdict must come last.
            sync_summary.after(super::header::update_header).in_set(FrameSet::Paint),
        )
            .run_if(in_state(Screen::Burrow)),
    );
}

/// Hides the summary to show the ruin, or brings it back. Escape is left to open the menu.
fn toggle_summary(mut parts: Query<&mut Visibility, With<BurrowSummary>>, asked: Res<RequestedActions>) {
    if asked.contains(&InputAction::SkipToEnd)
        || asked.contains(&InputAction::Back) && !asked.contains(&InputAction::Pause)
    {
        parts.iter_mut().for_each(|mut part| part.toggle_inherited_hidden());
    }
}

/// Spawns the summary once playback has finished, and despawns it if the player seeks back.
fn sync_summary(
    mut commands: Commands,
    (parts, rules, rulebook): (Query<Entity, With<BurrowSummary>>, Res<WorldRules>, Res<Rulebook>),
    mut images: ResMut<Assets<Image>>,
    (shown, age, chronicle, settings): (ShownHistory, Res<BurrowState>, Res<ChronicleLog>, Res<Settings>),
    dragged: Query<&Interaction, With<RelativeCursorPosition>>,
) {
    let is_scrubbing = dragged.iter().any(|interaction| *interaction == Interaction::Pressed);
    if !shown.playhead.is_finished {
        parts.iter().for_each(|part| commands.entity(part).despawn());
    } else if parts.is_empty() && !is_scrubbing {
        spawn_summary(
            &mut commands,
            (&age, &rules, &rulebook),
            &shown.annals,
            &chronicle,
            &mut images,
            settings.spider_look(),
        );
    }
}

/// Spawns the summary dialog, and the hidden button that reopens it.
fn spawn_summary(
    commands: &mut Commands,
    (age, rules, rulebook): (&BurrowState, &WorldRules, &Rulebook),
    annals: &History,
    chronicle: &ChronicleLog,
    images: &mut Assets<Image>,
    guise: SpiderStyle,
) {
    let verdict = age.ending.map_or("", SpiderAgeEnding::description);
    commands.insert_resource(LocationLabel(verdict.into()));
    let closing = annals.events().position(|happening| matches!(happening, HistoryEvent::AgeEnded { .. }));
    let figures = format!(
        "{verdict} · {} years · {} spiders · {} fights",
        age.date.year(),
        annals.total_spiders(),
        annals.fights().count()
    );
    let corner = absolute([None, Some(12.0), Some(super::PANEL_SIZES.x + 12.0), None], default());
    let way_back = children![button("Back to the summary", InputAction::SkipToEnd)];
    commands.spawn((BurrowSummary, ScreenScoped, LabelObstacle, corner, Visibility::Hidden, way_back));
    let fate = describe_last_queens_fate(&annals.entries);
    let closing = fate.as_deref().or(closing.and_then(|entry| chronicle.line_for(entry))).unwrap_or_default();
    let side = absolute([None, Some(0.0), Some(0.0), Some(0.0)], column(0.0));
    let mut panel =
        commands.spawn((BurrowSummary, SidePanel, LabelObstacle, overlay(), Menu { layer: 1, ..default() }));
    panel.insert(side).with_children(|overlay| {
        let [body, footer] = spawn_dialog(overlay, SIDE_PANEL_WIDTH, 5.0);
        overlay.commands().entity(body).with_children(|page| {
            page.spawn((text(age.name.clone(), 32.0, BRIGHT), centred_text()));
            page.spawn((heading(&figures, 13.0, GOLD), centred_text()));
            page.spawn((italic(closing, 17.0, PLAIN), centred_text(), fixed_width_node(TEXT_WIDTH)));
            page.spawn(horizontal_rule(percent(100), TRIM));
            spawn_quest(page, (age, annals, rulebook), images);
            page.spawn(horizontal_rule(percent(100), TRIM));
            spawn_queen_list(page, annals, images, guise);
            for (title, words) in summary_sections(age, annals).into_iter().filter(|(_, words)| !words.is_empty()) {
                page.spawn((heading(title, 13.0, GOLD), fixed_width_node(TEXT_WIDTH)));
                page.spawn((text(capitalised(&words), 16.0, PLAIN), fixed_width_node(TEXT_WIDTH)));
            }
            page.spawn(exports::export_row(ExportSubject::Burrow, None, world_label(&age.seed, rules)));
        });
        overlay.commands().entity(footer).with_children(|page| {
            page.spawn(horizontal_rule(percent(100), TRIM));
            page.spawn((
                Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, row_gap: px(6), ..row(8.0) },
                Children::spawn((
                    Spawn(button("Into the Leviathan", InputAction::Confirm)),
                    Spawn(button("See the ruin", InputAction::SkipToEnd)),
                    SpawnIter(
                        rules.voyage.is_none().then(|| button("Another world", InputAction::NewWorld)).into_iter(),
                    ),
                    Spawn(button("Title", InputAction::Quit)),
                )),
            ));
        });
    });
}

/// Lists the three relics, each with its power, its way to the sea and its organ, and who may be met inside.
fn spawn_quest(
    page: &mut RelatedSpawnerCommands<ChildOf>,
    (age, annals, rulebook): (&BurrowState, &History, &Rulebook),
    images: &mut Assets<Image>,
) {
    let anatomy = Anatomy::roll(&age.seed, rulebook);
    let bequest = PlacedBequest::new(build_bequest(age, annals, rulebook), &anatomy, &age.seed);
    page.spawn((heading("Three relics went to sea. Bring them back", 13.0, GOLD), fixed_width_node(TEXT_WIDTH)));
    for placed in bequest.quest_relics() {
        let (relic, width) = (&placed.relic, TEXT_WIDTH - 84.0);
        let words = children![
            (text(capitalised(&relic.make.to_string()), 18.0, BRIGHT), fixed_width_node(width)),
            (text(describe_relic_power(relic.make, ". ", rulebook), 14.0, WATER[6]), fixed_width_node(width)),
            (italic(describe_rumour(placed, &anatomy), 14.0, QUIET), fixed_width_node(width)),
        ];
        page.spawn((
            row(10.0),
            children![canvas_image(images, &relics::portrait(relic.make), 2), (column(0.0), words)],
        ));
    }
    for line in describe_haunting(&bequest, rulebook) {
        page.spawn((text(line, 15.0, VOID[4]), fixed_width_node(TEXT_WIDTH)));
    }
    let names = Vec::from_iter(bequest.emigrants.iter().map(|(emigrant, _)| emigrant.name.clone()));
    if !names.is_empty() {
        let words = format!("{} may be met inside.", join_with_and(&names));
        page.spawn((italic(words, 16.0, PLAIN), fixed_width_node(TEXT_WIDTH)));
    }
}

/// A node of fixed width for text, which is otherwise measured one word to a line and stretches the page.
fn fixed_width_node(width: f32) -> Node {
    Node { width: px(width), ..default() }
}

/// Lists every reign, with a portrait and story for the last and the longest.
fn spawn_queen_list(
    column: &mut RelatedSpawnerCommands<ChildOf>,
    annals: &History,
    images: &mut Assets<Image>,
    guise: SpiderStyle,
) {
    let reigns = reigns(&annals.entries);
    column.spawn((heading("The line of Queens", 13.0, GOLD), fixed_width_node(TEXT_WIDTH)));
    if reigns.is_empty() {
        column.spawn(text("Nobody lived to be crowned.", 16.0, PLAIN));
    }
    // The longest reigns and the last are told in full, as far as there is room.
    let mut greatest: Vec<usize> = (0..reigns.len()).collect();
    greatest.sort_by_key(|&index| {
        std::cmp::Reverse((index + 1 == reigns.len(), reigns[index].end_date().0 - reigns[index].from.0))
    });
    greatest.truncate(if reigns.len() <= MAX_QUEEN_PORTRAITS {
        MAX_QUEEN_PORTRAITS
    } else {
        10_usize.saturating_sub(reigns.len()) / 2 + 1
    });

    for (index, reign) in reigns.iter().enumerate() {
        let title = format!("{}, {}", reign.name(), reign.years_text());
        let Some(life) = Biography::of(&annals.entries, reign.queen.id).filter(|_| greatest.contains(&index)) else {
            column.spawn((
                text(format!("{title}. {}.", reign.describe_end().unwrap_or_default()), 14.0, QUIET),
                fixed_width_node(TEXT_WIDTH),
            ));
            continue;
        };
        let words = (
            Node { width: px(TEXT_WIDTH - 90.0), ..crate::game::ui::column(0.0) },
            children![
                (text(title, 18.0, BRIGHT), fixed_width_node(TEXT_WIDTH - 90.0)),
                (italic(reign.summary(), 15.0, PLAIN), fixed_width_node(TEXT_WIDTH - 90.0))
            ],
        );
        column.spawn((
            row(10.0),
            children![
                canvas_image(
                    images,
                    &portrait(&SpiderLook::new(life.spider.id.0, life.spider.look).with_style(guise), true),
                    2
                ),
                words
            ],
        ));
    }
}

/// The heading and text of each section at the foot of the summary: treasures, who left, who stayed, aftermath.
fn summary_sections(age: &BurrowState, annals: &History) -> Vec<(&'static str, String)> {
    let some_of = |mut names: Vec<String>, most: usize| {
        if names.len() > most + 1 {
            let more = names.split_off(most).len();
            names.push(format!("{more} more"));
        }
        join_with_and(&names)
    };
    let names = |party: &[SpiderRef]| some_of(party.iter().map(SpiderRef::titled_name).collect(), 14);
    let mut sections = vec![("Treasures", some_of(annals.treasures().map(|each| each.to_string()).collect(), 10))];
    for entry in &annals.entries {
        if let HistoryEvent::Parted { left, stayed, .. } = &entry.happening {
            let queen = entry.census.queen().map(|state| SpiderRef { is_queen: true, ..state.spider.to_ref() });
            sections.push((
                if age.ending == Some(SpiderAgeEnding::WebOpened) { "Left through the Web" } else { "Scattered" },
                names(left),
            ));
            sections.push(("Stayed", names(&queen.into_iter().chain(stayed.iter().cloned()).collect::<Vec<_>>())));
        }
    }
    let holders = describe_holders(&annals.entries[annals.entries.len() - 1].census);
    sections.extend(annals.disaster().map(|disaster| {
        (
            "Afterward",
            format!("Then came {}. In the end the ruin was left to {holders}.", disaster.shape.name().to_lowercase()),
        )
    }));
    sections
}
