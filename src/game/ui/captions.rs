//! Captions for the sounds that warn, with where they come from.

use bevy::prelude::*;

use super::rebuild::BuiltFrom;
use super::theme::*;
use crate::game::FrameSet;
use crate::game::audio::PlaySound;
use crate::game::settings::Settings;
use crate::sound::patches;

/// How long a caption shows.
const CAPTION_SECONDS: f32 = 2.2;
/// The most captions that show at once.
const MAX_CAPTIONS: usize = 4;

/// The sound captions that are showing, each with the seconds that it has left.
#[derive(Resource, Default)]
struct Captions(Vec<(String, f32)>);

/// The texts that the caption list was last built from.
#[derive(PartialEq)]
struct CaptionLines(Vec<String>);

pub(super) fn plugin(app: &mut App) {
    let node = absolute([Some(14.0), Some(190.0), None, None], Node { align_items: AlignItems::Start, ..column(3.0) });
    app.world_mut().spawn((BuiltFrom::<CaptionLines>::default(), node, Pickable::IGNORE));
    app.init_resource::<Captions>()
        .add_observer(add_caption)
        .add_systems(Update, update_captions.in_set(FrameSet::Paint));
}

/// Adds a caption, with its direction, for a sound that has one, if captions are on.
fn add_caption(cue: On<PlaySound>, mut captions: ResMut<Captions>, settings: Res<Settings>) {
    let Some(words) = patches()[&cue.patch].caption.as_ref().filter(|_| settings.captions) else { return };
    let side = match cue.from {
        from if from.length() < 0.05 => "",
        Vec2 { x, y } if x.abs() > y.abs() => [", left", ", right"][usize::from(x > 0.0)],
        Vec2 { y, .. } => [", above", ", below"][usize::from(y > 0.0)],
    };
    let sound = cue.by.as_ref().map_or(format!("[{words}"), |name| format!("[{name} {words}"));
    captions.0.retain(|(shown, _)| !shown.starts_with(&sound));
    let dropped = captions.0.len().saturating_sub(MAX_CAPTIONS - 1);
    captions.0.drain(..dropped);
    captions.0.push((format!("{sound}{side}]"), CAPTION_SECONDS));
}

/// Removes expired captions, and rebuilds the list on screen when it changes.
fn update_captions(
    node: Single<(Entity, &mut BuiltFrom<CaptionLines>)>,
    mut commands: Commands,
    mut captions: ResMut<Captions>,
    time: Res<Time<Real>>,
) {
    let (node, mut showing) = node.into_inner();
    captions.0.retain_mut(|(_, left)| {
        *left -= time.delta_secs();
        *left > 0.0
    });
    showing.rebuild_if_changed(
        commands.entity(node),
        CaptionLines(captions.0.iter().map(|(words, _)| words.clone()).collect()),
        |node, lines| {
            for words in &lines.0 {
                node.spawn((
                    plate(Node { padding: UiRect::axes(px(8), px(2)), ..default() }),
                    children![text(words.clone(), 17.0, BRIGHT)],
                ));
            }
        },
    );
}
