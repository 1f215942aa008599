//! Which screen is showing, and which world it is of.

use bevy::prelude::*;

use super::Frame;
use crate::rules::{Seed, despawn_all};

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Title,
    Burrow,
    Sea,
    Leviathan,
}

impl Screen {
    pub const ALL: [Self; 4] = [Self::Title, Self::Burrow, Self::Sea, Self::Leviathan];
}

#[derive(Resource, Deref)]
pub struct WorldSeed(pub Seed);

/// Lasts until the screen changes. The burrow is on two screens, so `DespawnOnExit` cannot name one.
#[derive(Component, Default)]
pub struct OnScreen;

/// Where the player is, for the window's title.
#[derive(Resource, Default, PartialEq)]
pub struct Whereabouts(pub String);

pub(super) fn plugin(app: &mut App) {
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), despawn_all::<OnScreen>);
    }
    app.init_resource::<Whereabouts>()
        .add_systems(Update, name_the_window.run_if(resource_changed::<Whereabouts>).in_set(Frame::Present));
}

/// A system that opens a screen, even the one that is showing.
pub fn go_to(screen: Screen) -> impl Fn(ResMut<NextState<Screen>>) {
    move |mut next| next.set(screen)
}

fn name_the_window(mut window: Single<&mut Window>, whereabouts: Res<Whereabouts>) {
    super::host::announce("place", &whereabouts.0);
    window.title = if whereabouts.0.is_empty() { "Silkmaw".into() } else { format!("Silkmaw: {}", whereabouts.0) };
}
