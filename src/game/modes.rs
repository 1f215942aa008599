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

/// Whether the player starts each burrow by hand, or one leads on to the next by itself.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SpectateMode {
    #[default]
    ByHand,
    Ambient,
}

impl SpectateMode {
    /// Whether one burrow leads on to the next by itself.
    pub fn is_ambient(self) -> bool {
        self == Self::Ambient
    }
}

/// Whether time in Act II runs freely or only while an input is held.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TimeMode {
    #[default]
    RealTime,
    /// Only while a key or button is down.
    Lockstep,
}

impl TimeMode {
    /// Whether time moves only while an input is held.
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
    FamilyTree,
    /// The panel in which the watcher chooses a favourite, a prophecy or an omen.
    Patron,
}

/// Which part of the sea screen is showing: the interlude page, the chase or the port.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Sea)]
pub enum SeaPhase {
    #[default]
    /// The page that tells what became of the burrow.
    Interlude,
    Chase,
    /// The page between two beasts of a voyage, or its ending.
    Port,
}

/// Whether the dive, the map or the chronicle is showing. Time stands still under the last two.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Leviathan)]
pub enum DiveView {
    #[default]
    Playing,
    Map,
    Chronicle,
}

/// Whether the dive is running, or waiting for the player's first input after being continued.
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

/// Returns a system that sets the state `S` to `mode`.
pub fn switch_to_state<S: FreelyMutableState>(mode: S) -> impl Fn(Commands) {
    move |mut commands| commands.set_state(mode.clone())
}
