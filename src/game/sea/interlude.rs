//! The dialog for a burrow that was not watched: its story in a few lines, and how its three relics came to the sea.

use bevy::prelude::*;

use crate::art::burrow::spider;
use crate::art::burrow::spider_pose::SpiderLook;
use crate::art::palette::{VOID, WATER};
use crate::art::relics;
use crate::content::Rulebook;
use crate::game::FrameSet;
use crate::game::descriptions::{describe_haunting, describe_relic_power, describe_rumour};
use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::leviathan::BurrowLegacy;
use crate::game::modes::{Pilot, SeaPhase};
use crate::game::screen::{LocationLabel, WorldSeed};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::leviathan::Anatomy;
use crate::leviathan::placed_bequest::{PlacedBequest, PlacedRelic};
use crate::rules::words::capitalised;

/// Seconds for which the autopilot leaves the interlude up, so that a spectator can read it.
const READING_TIME: f32 = 12.0;
/// Seconds between revealing one relic and the next.
const REVEAL_INTERVAL: f32 = 0.35;

/// The root node of the dialog between the acts. Holds the seconds for which it has been shown.
#[derive(Component)]
struct Interlude(f32);

/// A relic column's place in the order in which the interlude reveals them.
#[derive(Component)]
struct RevealOrder(usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(SeaPhase::Interlude), spawn_interlude)
        .add_systems(OnEnter(SeaPhase::Chase), |mut place: ResMut<LocationLabel>| place.0 = "At Sea".into())
        // After the sea's own choices, so that one press does not answer both.
        .add_systems(Update, update_interlude.in_set(FrameSet::Aim));
}

/// Spawns the dialog that shows the burrow's story, quest relics and emigrants.
fn spawn_interlude(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (inherited, seed, rulebook): (Res<BurrowLegacy>, Res<WorldSeed>, Res<Rulebook>),
    settings: Res<Settings>,
) {
    let anatomy = Anatomy::roll(&seed, &rulebook);
    let thread = PlacedBequest::new(inherited.bequest.clone(), &anatomy, &seed);
    commands.insert_resource(LocationLabel(format!("What became of {}", thread.burrow)));
    commands
        .spawn((
            Interlude(0.0),
            DespawnOnExit(SeaPhase::Interlude),
            overlay(),
            Menu { layer: 1, also: &[InputAction::Dodge, InputAction::Autopilot], ..default() },
        ))
        .with_children(|overlay| {
            let [body, footer] = spawn_dialog(overlay, 1060.0, 9.0);
            overlay.commands().entity(body).with_children(|page| {
                page.spawn(heading("What became of", 14.0, GOLD));
                page.spawn(text(thread.burrow.clone(), 38.0, BRIGHT));
                page.spawn((italic(thread.telling.join(" "), 18.0, PLAIN), centred_text()));
                page.spawn(horizontal_rule(percent(100), TRIM));
                page.spawn(heading("Three relics went to sea, and were swallowed. Bring them back", 15.0, GOLD));
                page.spawn(Node { column_gap: px(26), ..default() }).with_children(|row| {
                    for (turn, laid) in thread.quest_relics().iter().enumerate() {
                        row.spawn((
                            relic_column(laid, &anatomy, &rulebook, &mut images),
                            RevealOrder(turn),
                            Visibility::Hidden,
                        ));
                    }
                });
                page.spawn((text(describe_haunting(&thread, &rulebook).join("\n"), 16.0, VOID[4]), centred_text()));
            });
            overlay.commands().entity(footer).with_children(|page| {
                page.spawn(horizontal_rule(percent(100), TRIM));
                page.spawn(row(14.0)).with_children(|foot| {
                    for (emigrant, _) in &thread.emigrants {
                        let portrait = spider::portrait(
                            &SpiderLook::new(emigrant.look.0, emigrant.look.1).with_style(settings.spider_look()),
                            false,
                        );
                        foot.spawn((
                            row(6.0),
                            children![
                                canvas_image(&mut images, &portrait, 1),
                                text(emigrant.name.clone(), 17.0, PLAIN)
                            ],
                        ));
                    }
                    if !thread.emigrants.is_empty() {
                        foot.spawn(italic("may be met inside.", 17.0, QUIET));
                    }
                    foot.spawn(button("To sea", InputAction::Confirm));
                    foot.spawn(button("Menu", InputAction::Pause));
                });
            });
        });
}

/// A UI column with a relic's picture, name, power and story.
fn relic_column(
    laid: &PlacedRelic,
    anatomy: &Anatomy,
    rulebook: &Rulebook,
    images: &mut Assets<Image>,
) -> impl Bundle + use<> {
    let (relic, story) = (&laid.relic, format!("{}. {}", laid.relic.provenance(), describe_rumour(laid, anatomy)));
    (
        Node { width: px(312), ..centred_column(3.0) },
        children![
            canvas_image(images, &relics::portrait(relic.make), 3),
            text(capitalised(&relic.make.to_string()), 22.0, BRIGHT),
            (text(describe_relic_power(relic.make, "\n", rulebook), 16.0, WATER[6]), centred_text()),
            (italic(story, 16.0, QUIET), centred_text()),
        ],
    )
}

/// Reveals the relics one by one, and starts the chase on a press or when the autopilot has waited.
fn update_interlude(
    mut interlude: Single<&mut Interlude>,
    mut commands: Commands,
    mut relics: Query<(&RevealOrder, &mut Visibility)>,
    (asked, pilot_mode, time): (Res<RequestedActions>, Res<State<Pilot>>, Res<Time>),
) {
    interlude.0 += time.delta_secs();
    for (_, mut visibility) in relics.iter_mut().filter(|(turn, _)| interlude.0 > turn.0 as f32 * REVEAL_INTERVAL) {
        visibility.set_if_neq(Visibility::Inherited);
    }
    if asked.contains(&InputAction::Confirm)
        || asked.contains(&InputAction::Dodge)
        || pilot_mode.is_autopilot() && interlude.0 > READING_TIME
    {
        commands.set_state(SeaPhase::Chase);
    }
}
