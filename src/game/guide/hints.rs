//! Shows one hint at a time, near the top of the window.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::prelude::*;
use bevy::text::RemSize;
use serde::Deserialize;

use crate::action::outcome::DiveOutcome;
use crate::game::FrameSet;
use crate::game::audio::PlaySound;
use crate::game::input_action::InputDevice;
use crate::game::modes::NoticeMode;
use crate::game::screen::ScreenScoped;
use crate::game::ui::GivesWay;
use crate::game::ui::*;
use crate::rules::assets::embedded;
use crate::rules::despawn_all;
use crate::save::Codex;

/// The text of each hint by key, parsed on first use.
static HINTS: LazyLock<BTreeMap<String, HintText>> = LazyLock::new(|| embedded!("prose/hints.toml"));

/// Seconds for which a hint is shown before an urgent one may replace it.
const MIN_HINT_SECONDS: f32 = 2.5;
/// Seconds after which a hint is removed if it no longer applies.
const STALE_HINT_SECONDS: f32 = 4.5;
/// Seconds after which any hint is removed.
const MAX_HINT_SECONDS: f32 = 8.0;
/// Keys of the hints that may replace the one on screen.
const URGENT_HINTS: [&str; 12] = [
    "shade",
    "omens",
    "spider_lies",
    "air_skin",
    "ichor",
    "sleepers",
    "no_air",
    "thrust",
    "telegraph",
    "bandage",
    "gills",
    "vein",
];

/// A hint's text, with optional variants for gamepad and touch.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HintText {
    words: String,
    pad: Option<String>,
    touch: Option<String>,
}

/// The UI node of the hint on screen: its key, and the seconds for which it has been shown.
#[derive(Component)]
#[require(ScreenScoped, BuiltFrom<InputDevice>, Pickable::IGNORE)]
pub(super) struct HintBanner(&'static str, f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (despawn_all::<HintBanner>.run_if(resource_exists::<DiveOutcome>), update_hint_banner)
            .chain()
            .in_set(FrameSet::Paint),
    );
}

/// Removes a stale hint, and spawns the first of `hints` not yet seen, if none is showing or it is urgent.
pub(super) fn spawn_next_hint(
    In(hints): In<Vec<&'static str>>,
    mut commands: Commands,
    showing: Query<(Entity, &HintBanner)>,
    (mut codex, mode, rem): (ResMut<Codex>, Res<State<NoticeMode>>, Res<RemSize>),
) {
    for (entity, _) in showing.iter().filter(|(_, hint)| hint.1 > STALE_HINT_SECONDS && !hints.contains(&hint.0)) {
        commands.entity(entity).try_despawn();
    }
    let Some(key) = hints.into_iter().find(|key| !codex.hinted.contains(*key) && *mode == NoticeMode::Shown) else {
        return;
    };
    if showing.iter().all(|(_, hint)| URGENT_HINTS.contains(&key) && hint.1 > MIN_HINT_SECONDS) {
        showing.iter().for_each(|(entity, _)| commands.entity(entity).try_despawn());
        codex.hinted.insert(key.into());
        // The heading and the health above it grow with the text.
        let sides = [Some(300.0), Some(6.0 * rem.0), Some(280.0), None];
        commands.spawn((HintBanner(key, 0.0), absolute(sides, centred_column(0.0))));
        commands.trigger(PlaySound::new("hint"));
    }
}

/// Ages the hint on screen, despawns it when its time is up, and words it for the current input device.
fn update_hint_banner(
    hint: Single<(Entity, &mut HintBanner, &mut BuiltFrom<InputDevice>)>,
    mut commands: Commands,
    hidden: Query<&InheritedVisibility, With<GivesWay>>,
    children: Query<&Children>,
    device: Res<InputDevice>,
    time: Res<Time>,
) {
    let (node, mut hint, mut showing) = hint.into_inner();
    // Its time is not spent while it gives way to a fight.
    if hidden.iter_many(children.relationship_sources(node)).all(|shown| shown.get()) {
        hint.1 += time.delta_secs();
    }
    if hint.1 > MAX_HINT_SECONDS {
        return commands.entity(node).try_despawn();
    }
    showing.rebuild_if_changed(commands.entity(node), *device, |node, device| {
        let HintText { words, pad, touch } = &HINTS[hint.0];
        let words = [None, pad.as_ref(), touch.as_ref()][*device as usize].unwrap_or(words);
        let words = (with_key_names(text(words.clone(), 19.0, BRIGHT)), centred_text(), Announced("hint"));
        node.spawn((
            plate(Node { max_width: px(720), ..row(10.0) }),
            GivesWay::default(),
            LabelObstacle,
            Pickable::IGNORE,
            children![diamond(GOLD), words],
        ))
        .insert(BorderColor::all(colour(GOLD)));
    });
}
