//! When time moves: pausing, lockstep, and the catch of a solid hit.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowFocused;
use leafwing_input_manager::prelude::ActionState;

use super::chronicle::Reading;
use super::map::MapOpen;
use super::{InView, Piloted};
use crate::game::input::{Action, Asked, asked};
use crate::game::screen::{WorldSeed, go_to};
use crate::game::ui::*;
use crate::game::{Frame, Screen};

use crate::leviathan::outcome::Outcome;

/// Each key, and what it does.
pub const CONTROLS: [(&str, &str); 12] = [
    ("WASD", "walk"),
    ("Click or J", "thrust"),
    ("Right click or K", "throw"),
    ("Space", "dodge"),
    ("E", "loot"),
    ("Tab", "map"),
    ("C", "read of a relic or a spider"),
    ("R", "bandage"),
    ("F", "douse or light the torch"),
    ("G", "throw the torch"),
    ("Q", "drop loot"),
    ("P", "let the autopilot play"),
];

/// Whether time moves only while a key or button is down.
#[derive(Resource)]
pub struct Lockstep(pub bool);

impl Lockstep {
    pub fn toggle(mut lockstep: ResMut<Self>) {
        lockstep.0 ^= true;
    }

    pub fn button(&self) -> impl Bundle + use<> {
        button(if self.0 { "Time waits for you (lockstep)" } else { "Time runs freely" }, "L", Action::Lockstep)
    }
}

#[derive(Resource, Default, PartialEq)]
pub struct Paused(pub bool);

/// Real seconds for which time is all but stopped.
#[derive(Resource, Default)]
pub struct HitStop(pub f32);

#[derive(Component)]
struct PauseMenu;

pub(super) fn plugin(app: &mut App) {
    // A slow frame, or a tab that was hidden, may not leap ahead by more than this.
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_millis(150)))
        .init_resource::<Paused>()
        .init_resource::<HitStop>()
        .add_systems(OnExit(Screen::Leviathan), let_time_run)
        .add_systems(
            Update,
            (
                pause.run_if(not(resource_exists::<Outcome>)),
                (Lockstep::toggle.run_if(asked(Action::Lockstep)), go_to(Screen::Title).run_if(asked(Action::Quit)))
                    .run_if(resource_equals(Paused(true))),
                show_the_menu.run_if(resource_changed::<Paused>.or_else(resource_changed::<Lockstep>)),
                keep_time,
            )
                .chain()
                .in_set(InView)
                .in_set(Frame::Advance),
        );
}

fn let_time_run(mut time: ResMut<Time<Virtual>>, mut paused: ResMut<Paused>) {
    paused.0 = false;
    time.set_relative_speed(1.0);
}

fn pause(
    mut paused: ResMut<Paused>,
    (mut map, mut reading): (ResMut<MapOpen>, ResMut<Reading>),
    asked: Res<Asked>,
    mut focus: MessageReader<WindowFocused>,
    piloted: Res<Piloted>,
    mut had_focus: Local<bool>,
) {
    // A window that is opening says that it has no focus, before it is given any.
    let has_focus = focus.read().last().map_or(*had_focus, |window| window.focused);
    if std::mem::replace(&mut *had_focus, has_focus) && !has_focus && !piloted.0 {
        paused.0 = true;
    } else if asked.contains(&Action::Back) && (map.0 || reading.0.is_some()) {
        (map.0, reading.0) = (false, None);
    } else if asked.contains(&Action::Back) || asked.contains(&Action::Confirm) && paused.0 {
        paused.0 ^= true;
    }
}

fn keep_time(
    mut time: ResMut<Time<Virtual>>,
    mut hit_stop: ResMut<HitStop>,
    (paused, map, lockstep, outcome): (Res<Paused>, Res<MapOpen>, Res<Lockstep>, Option<Res<Outcome>>),
    (keys, actions): (Res<ButtonInput<KeyCode>>, Single<&ActionState<Action>>),
    (piloted, reading, real): (Res<Piloted>, Res<Reading>, Res<Time<Real>>),
) {
    let is_held = piloted.0
        || keys.get_pressed().len() > 0
        || !actions.get_pressed().is_empty()
        || actions.axis_pair(&Action::Move) != Vec2::ZERO;
    let is_still = paused.0 || map.0 || reading.0.is_some() || lockstep.0 && !is_held && outcome.is_none();
    hit_stop.0 -= real.delta_secs();
    time.set_relative_speed(if is_still {
        0.0
    } else if hit_stop.0 > 0.0 {
        0.1
    } else {
        1.0
    });
}

fn show_the_menu(
    mut commands: Commands,
    menus: Query<Entity, With<PauseMenu>>,
    paused: Res<Paused>,
    lockstep: Res<Lockstep>,
    seed: Res<WorldSeed>,
) {
    menus.iter().for_each(|menu| commands.entity(menu).despawn());
    if !paused.0 {
        return;
    }
    commands.spawn((PauseMenu, overlay())).with_children(|overlay| {
        overlay.spawn(page(440.0)).with_children(|page| {
            page.spawn(text("Paused", 38.0, BRIGHT));
            page.spawn((
                italic("Find the three relics, then cut your way out through the Gills.", 17.0, PLAIN),
                centred(),
            ));
            page.spawn((
                centred_column(3.0),
                Children::spawn(SpawnIter(CONTROLS.into_iter().map(|(key, does)| hint(key, does)))),
            ));
            page.spawn((
                Node { width: px(340), ..column(8.0) },
                children![
                    button("Go on", "Esc", Action::Confirm),
                    lockstep.button(),
                    button("Give up, to the title", "T", Action::Quit)
                ],
            ));
            page.spawn(italic(format!("Seed {}", seed.0), 16.0, QUIET));
        });
    });
}
