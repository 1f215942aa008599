//! The dialog between the acts: the burrow's story in a few lines, and how its three relics came to the sea.

use bevy::prelude::*;

use crate::art::burrow::spider;
use crate::art::burrow::spider_pose::Look;
use crate::art::palette::WATER;
use crate::art::relics;
use crate::content::Rulebook;
use crate::game::Frame;
use crate::game::input::Asked;
use crate::game::input_action::Action;
use crate::game::leviathan::Inherited;
use crate::game::modes::{Pilot, SeaPhase};
use crate::game::screen::{Whereabouts, WorldSeed};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::leviathan::Anatomy;
use crate::leviathan::legacy::{Laid, Thread};
use crate::rules::words::capitalised;

/// Seconds for which the autopilot leaves the interlude up, so that a spectator can read it.
const READING_TIME: f32 = 12.0;
/// Seconds between revealing one relic and the next.
const BEAT: f32 = 0.35;

/// The root node of the dialog between the acts. Holds the seconds for which it has been shown.
#[derive(Component)]
struct Interlude(f32);

/// A relic column's place in the order in which the interlude reveals them.
#[derive(Component)]
struct Unveiled(usize);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(SeaPhase::Interlude), spawn)
        .add_systems(OnEnter(SeaPhase::Voyage), |mut place: ResMut<Whereabouts>| place.0 = "At Sea".into())
        // After the sea's own choices, so that one press does not answer both.
        .add_systems(Update, read.in_set(Frame::Aim));
}

/// Spawns the dialog that shows the burrow's story, quest relics and emigrants.
fn spawn(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (inherited, seed, rulebook): (Res<Inherited>, Res<WorldSeed>, Res<Rulebook>),
    settings: Res<Settings>,
) {
    let anatomy = Anatomy::roll(&seed, &rulebook);
    let thread = Thread::lay(inherited.bequest.clone(), &anatomy, &seed);
    commands.insert_resource(Whereabouts(format!("What became of {}", thread.burrow)));
    commands
        .spawn((
            Interlude(0.0),
            DespawnOnExit(SeaPhase::Interlude),
            overlay(),
            Menu { layer: 1, also: &[Action::Dodge, Action::Autopilot], ..default() },
        ))
        .with_children(|overlay| {
            let [body, footer] = spawn_dialog(overlay, 1060.0, 9.0);
            overlay.commands().entity(body).with_children(|page| {
                page.spawn(heading("What became of", 14.0, GOLD));
                page.spawn(text(thread.burrow.clone(), 38.0, BRIGHT));
                page.spawn((italic(thread.telling.join(" "), 18.0, PLAIN), centred()));
                page.spawn(rule(percent(100), TRIM));
                page.spawn(heading("Three relics went to sea, and were swallowed. Bring them back", 15.0, GOLD));
                page.spawn(Node { column_gap: px(26), ..default() }).with_children(|row| {
                    for (turn, laid) in thread.quest().iter().enumerate() {
                        row.spawn((relic(laid, &anatomy, &rulebook, &mut images), Unveiled(turn), Visibility::Hidden));
                    }
                });
            });
            overlay.commands().entity(footer).with_children(|page| {
                page.spawn(rule(percent(100), TRIM));
                page.spawn(row(14.0)).with_children(|foot| {
                    for (emigrant, _) in &thread.emigrants {
                        let portrait = spider::portrait(
                            &Look::new(emigrant.look.0, emigrant.look.1).in_the(settings.guise()),
                            false,
                        );
                        foot.spawn((
                            row(6.0),
                            children![picture(&mut images, &portrait, 1), text(emigrant.name.clone(), 17.0, PLAIN)],
                        ));
                    }
                    if !thread.emigrants.is_empty() {
                        foot.spawn(italic("may be met inside.", 17.0, QUIET));
                    }
                    foot.spawn(button("To sea", Action::Confirm));
                    foot.spawn(button("Menu", Action::Pause));
                });
            });
        });
}

/// A UI column with a relic's picture, name, power and story.
fn relic(laid: &Laid, anatomy: &Anatomy, rulebook: &Rulebook, images: &mut Assets<Image>) -> impl Bundle + use<> {
    let (relic, power) = (&laid.relic, rulebook.power_of(laid.relic.make).1);
    let story = format!("{}. {} Rumour puts it in {}.", relic.provenance(), relic.voyage, anatomy.rumour(laid.organ));
    (
        Node { width: px(312), ..centred_column(3.0) },
        children![
            picture(images, &relics::portrait(relic.make), 3),
            text(capitalised(&relic.make.to_string()), 22.0, BRIGHT),
            (text(format!("{}: {}", power.name, power.means), 16.0, WATER[6]), centred()),
            (italic(story, 16.0, QUIET), centred()),
        ],
    )
}

/// Reveals the relics one by one, and starts the voyage on a press or when the autopilot has waited.
fn read(
    mut interlude: Single<&mut Interlude>,
    mut commands: Commands,
    mut relics: Query<(&Unveiled, &mut Visibility)>,
    (asked, pilot_mode, time): (Res<Asked>, Res<State<Pilot>>, Res<Time>),
) {
    interlude.0 += time.delta_secs();
    for (_, mut visibility) in relics.iter_mut().filter(|(turn, _)| interlude.0 > turn.0 as f32 * BEAT) {
        visibility.set_if_neq(Visibility::Inherited);
    }
    if asked.contains(&Action::Confirm)
        || asked.contains(&Action::Dodge)
        || pilot_mode.is_autopilot() && interlude.0 > READING_TIME
    {
        commands.set_state(SeaPhase::Voyage);
    }
}
