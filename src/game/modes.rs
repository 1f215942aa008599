//! The modes of the game, as states. Those that belong to one screen are sub-states of it.

use bevy::prelude::*;
use bevy::state::state::FreelyMutableState;

use super::screen::Screen;

/// Who controls the sailor.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pilot {
    #[default]
    Player,
    Autopilot,
}

impl Pilot {
    pub fn is_autopilot(self) -> bool {
        self == Self::Autopilot
    }
}

/// Whether one burrow leads on to the next by itself.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spectating {
    #[default]
    ByHand,
    Ambient,
}

impl Spectating {
    pub fn is_ambient(self) -> bool {
        self == Self::Ambient
    }
}

/// When time moves in Act II.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pacing {
    #[default]
    RealTime,
    /// Only while a key or button is down.
    Lockstep,
}

impl Pacing {
    pub fn is_lockstep(self) -> bool {
        self == Self::Lockstep
    }
}

/// Whether any menu lies over the screen.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MenuState {
    #[default]
    Closed,
    Open,
}

/// Whether hints and notices are shown. Screenshots hide them.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NoticeMode {
    #[default]
    Shown,
    Hidden,
}

/// What the keys and the pad steer while a burrow is watched.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Burrow)]
pub enum BurrowFocus {
    #[default]
    Camera,
    /// The buttons of the chronicle and the bar.
    Panels,
}

/// Which part of the way to the beast is showing.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Sea)]
pub enum SeaPhase {
    #[default]
    /// The page that tells what became of the burrow.
    Interlude,
    Voyage,
}

/// What covers the dive. Time stands still under the map and the chronicle.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Leviathan)]
pub enum DiveView {
    #[default]
    Playing,
    Map,
    Chronicle,
}

/// Whether the dive is ticking.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Leviathan)]
pub enum DiveFlow {
    #[default]
    Running,
    /// It has just been continued, and waits until the player moves, acts or calls the autopilot.
    Waiting,
}

pub(super) fn plugin(app: &mut App) {
    app.init_state::<MenuState>()
        .init_state::<NoticeMode>()
        .add_sub_state::<BurrowFocus>()
        .add_sub_state::<SeaPhase>()
        .add_sub_state::<DiveView>()
        .add_sub_state::<DiveFlow>();
}

/// A system that switches to a mode.
pub fn switch_to<S: FreelyMutableState>(mode: S) -> impl Fn(Commands) {
    move |mut commands| commands.set_state(mode.clone())
}
