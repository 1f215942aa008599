//! Shows one hint at a time, near the top of the window.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::prelude::*;
use bevy::text::RemSize;
use serde::Deserialize;

use crate::action::outcome::Outcome;
use crate::game::Frame;
use crate::game::input_action::Device;
use crate::game::modes::NoticeMode;
use crate::game::screen::OnScreen;
use crate::game::sound::Cue;
use crate::game::ui::*;
use crate::rules::assets::embedded;
use crate::rules::despawn_all;
use crate::save::Codex;

/// The text of each hint by key, parsed on first use.
static HINTS: LazyLock<BTreeMap<String, Wordings>> = LazyLock::new(|| embedded!("prose/hints.toml"));

/// Seconds for which a hint is shown before an urgent one may replace it.
const LEAST: f32 = 2.5;
/// Seconds after which a hint is removed if it no longer applies.
const READ: f32 = 4.5;
/// Seconds after which any hint is removed.
const MOST: f32 = 8.0;
/// Keys of the hints that may replace the one on screen.
const URGENT: [&str; 6] = ["no_air", "thrust", "telegraph", "bandage", "gills", "vein"];

/// A hint's text, with optional variants for gamepad and touch.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wordings {
    words: String,
    pad: Option<String>,
    touch: Option<String>,
}

/// The UI node of the hint on screen: its key, and the seconds for which it has been shown.
#[derive(Component)]
#[require(OnScreen, Showing<Device>, Pickable::IGNORE)]
pub(super) struct Hint(&'static str, f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (despawn_all::<Hint>.run_if(resource_exists::<Outcome>), show).chain().in_set(Frame::Paint),
    );
}

/// Removes a stale hint, and spawns the first of `hints` not yet seen, if none is showing or it is urgent.
pub(super) fn offer(
    In(hints): In<Vec<&'static str>>,
    mut commands: Commands,
    showing: Query<(Entity, &Hint)>,
    (mut codex, mode, rem): (ResMut<Codex>, Res<State<NoticeMode>>, Res<RemSize>),
) {
    for (entity, _) in showing.iter().filter(|(_, hint)| hint.1 > READ && !hints.contains(&hint.0)) {
        commands.entity(entity).try_despawn();
    }
    let Some(key) = hints.into_iter().find(|key| !codex.hinted.contains(*key) && *mode == NoticeMode::Shown) else {
        return;
    };
    if showing.iter().all(|(_, hint)| URGENT.contains(&key) && hint.1 > LEAST) {
        showing.iter().for_each(|(entity, _)| commands.entity(entity).try_despawn());
        codex.hinted.insert(key.into());
        // The heading and the health above it grow with the text.
        let sides = [Some(300.0), Some(6.0 * rem.0), Some(280.0), None];
        commands.spawn((Hint(key, 0.0), placed(sides, centred_column(0.0))));
        commands.trigger(Cue::new("hint"));
    }
}

/// Ages the hint on screen, despawns it when its time is up, and words it for the current input device.
fn show(
    hint: Single<(Entity, &mut Hint, &mut Showing<Device>)>,
    mut commands: Commands,
    device: Res<Device>,
    time: Res<Time>,
) {
    let (node, mut hint, mut showing) = hint.into_inner();
    hint.1 += time.delta_secs();
    if hint.1 > MOST {
        return commands.entity(node).try_despawn();
    }
    showing.show(commands.entity(node), *device, |node, device| {
        let Wordings { words, pad, touch } = &HINTS[hint.0];
        let words = [None, pad.as_ref(), touch.as_ref()][*device as usize].unwrap_or(words);
        let words = (keyed(text(words.clone(), 19.0, BRIGHT)), centred(), Announced("hint"));
        node.spawn((
            plate(Node { max_width: px(720), ..row(10.0) }),
            Obstacle,
            Pickable::IGNORE,
            children![diamond(GOLD), words],
        ))
        .insert(BorderColor::all(colour(GOLD)));
    });
}
