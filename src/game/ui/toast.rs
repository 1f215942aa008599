//! Short messages at the top of the window, over any screen or menu.

use bevy::prelude::*;

use super::rebuild::BuiltFrom;
use super::screen_reader::Announced;
use super::theme::*;
use crate::game::FrameSet;

/// Seconds for which a message shows.
const TOAST_SECONDS: f32 = 12.0;
/// The most timed messages that show at once. The rest wait their turn.
const MAX_TOASTS: usize = 3;

/// The short messages that are showing at the top of the window, or waiting to.
#[derive(Resource, Default)]
pub struct Toasts {
    /// The timed messages, each with the seconds for which it has shown.
    passing: Vec<(String, f32)>,
    /// A message that stays until it is cleared.
    pub lasting: Option<String>,
}

impl Toasts {
    /// Queues a timed message, replacing any copy of it.
    pub fn show(&mut self, words: String) {
        self.passing.retain(|(showing, _)| *showing != words);
        self.passing.push((words, 0.0));
    }
}

/// The texts that the toasts on screen were last built from.
#[derive(PartialEq)]
struct ToastList(Vec<String>);

pub(super) fn plugin(app: &mut App) {
    let node = absolute([Some(0.0), Some(0.0), Some(0.0), None], centred_column(0.0));
    app.world_mut().spawn((BuiltFrom::<ToastList>::default(), node, GlobalZIndex(30), Pickable::IGNORE));
    app.init_resource::<Toasts>().add_systems(Update, update_toasts.in_set(FrameSet::Paint));
}

/// Removes expired messages, and rebuilds the toasts on screen when they change.
fn update_toasts(
    node: Single<(Entity, &mut BuiltFrom<ToastList>)>,
    mut commands: Commands,
    (mut toasts, time): (ResMut<Toasts>, Res<Time<Real>>),
) {
    let (node, mut showing) = node.into_inner();
    toasts.passing.iter_mut().take(MAX_TOASTS).for_each(|(_, shown)| *shown += time.delta_secs().min(1.0));
    toasts.passing.retain(|(_, shown)| *shown < TOAST_SECONDS);
    let passing = toasts.passing.iter().take(MAX_TOASTS).map(|(words, _)| words);
    let list = ToastList(passing.chain(&toasts.lasting).cloned().collect());
    showing.rebuild_if_changed(commands.entity(node), list, |node, list| {
        for words in &list.0 {
            let plate = plate(Node { padding: UiRect::axes(px(10), px(1)), max_width: percent(90), ..default() });
            node.spawn((plate, Pickable::IGNORE, children![(text(words.clone(), 16.0, BRIGHT), Announced("saves"))]));
        }
    });
}
