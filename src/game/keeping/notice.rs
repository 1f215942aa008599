//! Tells the player of a save that was set aside, and says so for as long as nothing is being saved.

use bevy::prelude::*;

use crate::game::Frame;
use crate::game::ui::*;
use crate::save::Keeper;

const READING_TIME: f32 = 20.0;

#[derive(PartialEq)]
struct Told(Vec<String>);

pub(super) fn plugin(app: &mut App) {
    let node = placed([Some(0.0), Some(0.0), Some(0.0), None], centred_column(0.0));
    app.world_mut().spawn((Showing::<Told>::default(), node, GlobalZIndex(30), Pickable::IGNORE));
    app.add_systems(Update, show.in_set(Frame::Paint));
}

fn show(
    node: Single<(Entity, &mut Showing<Told>)>,
    mut commands: Commands,
    (mut keeper, time): (ResMut<Keeper>, Res<Time<Real>>),
    mut shown_for: Local<f32>,
) {
    let (node, mut showing) = node.into_inner();
    *shown_for = if keeper.notices.is_empty() { 0.0 } else { *shown_for + time.delta_secs().min(1.0) };
    if *shown_for > READING_TIME {
        keeper.notices.clear();
    }
    let failure = keeper.failure().map(|cause| format!("Not saving: {cause}. You can play on."));
    showing.show(commands.entity(node), Told(keeper.notices.iter().cloned().chain(failure).collect()), |node, told| {
        for words in &told.0 {
            let plate = plate(Node { padding: UiRect::axes(px(10), px(1)), ..default() });
            node.spawn((plate, Pickable::IGNORE, children![(text(words.clone(), 16.0, BRIGHT), Announced("saves"))]));
        }
    });
}
