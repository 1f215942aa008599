//! The `Screen` state, the current world's seed, and the window's title.

use bevy::prelude::*;

use super::FrameSet;
use crate::rules::{Seed, despawn_all};

/// The top-level state: which of the game's four screens is showing.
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

/// The seed of the world that is being played, or of the next one on the title screen.
#[derive(Resource, Deref)]
pub struct WorldSeed(pub Seed);

/// Marks an entity to be despawned when the screen changes.
/// The burrow is on two screens, so `DespawnOnExit` cannot name one.
#[derive(Component, Default)]
pub struct ScreenScoped;

/// Text that says where the player is, for the window's title and the Continue button.
#[derive(Resource, Default, PartialEq)]
pub struct LocationLabel(pub String);

pub(super) fn plugin(app: &mut App) {
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), despawn_all::<ScreenScoped>);
    }
    app.init_resource::<LocationLabel>()
        .add_systems(Update, set_window_title.run_if(resource_changed::<LocationLabel>).in_set(FrameSet::Present));
}

/// Returns a system that enters a screen, even the one that is already showing.
pub fn go_to_screen(screen: Screen) -> impl Fn(ResMut<NextState<Screen>>) {
    move |mut next| next.set(screen)
}

/// Puts the player's location in the window's title, and announces it to screen readers.
fn set_window_title(mut window: Single<&mut Window>, whereabouts: Res<LocationLabel>) {
    super::platform::announce("place", &whereabouts.0);
    window.title = if whereabouts.0.is_empty() { "Silkmaw".into() } else { format!("Silkmaw: {}", whereabouts.0) };
}
