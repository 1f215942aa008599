//! Bindings. A key, a pad's button and a button on the screen all give the same [`Action`].

use std::hash::Hash;

use bevy::ecs::system::SystemParam;
use bevy::input::InputSystems;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Walks, swims or pans.
    #[actionlike(DualAxis)]
    Move,
    #[actionlike(DualAxis)]
    Aim,
    Confirm,
    Back,
    Again,
    NewWorld,
    Quit,
    Explore,
    Lockstep,
    HouseRules,
    SaveDocument,
    SaveMap,
    SaveScene,

    PlayOrPause,
    Step,
    StepBack,
    Faster,
    Slower,
    SkipToEnd,
    ZoomIn,
    ZoomOut,
    Director,
    Follow,
    Reweave,
    Ambient,
    Autopilot,
    Thrust,
    Throw,
    Dodge,
    Loot,
    Drop,
    Torch,
    ThrowTorch,
    Bandage,
    Map,
    Chronicle,
}

fn bindings() -> InputMap<Action> {
    use GamepadButton as Pad;
    use KeyCode as Key;
    let buttons: [(Action, &[Key], Option<Pad>); 34] = [
        (Action::Confirm, &[Key::Enter, Key::NumpadEnter], Some(Pad::Start)),
        (Action::Back, &[Key::Escape], Some(Pad::Select)),
        (Action::Again, &[Key::Backspace], None),
        (Action::NewWorld, &[Key::KeyN], None),
        (Action::Quit, &[Key::KeyT], None),
        (Action::Explore, &[Key::KeyX], Some(Pad::North)),
        (Action::Lockstep, &[Key::KeyL], None),
        (Action::PlayOrPause, &[Key::Space], Some(Pad::South)),
        (Action::Step, &[Key::Period], Some(Pad::DPadRight)),
        (Action::StepBack, &[Key::Comma], Some(Pad::DPadLeft)),
        (Action::Faster, &[Key::BracketRight], Some(Pad::DPadUp)),
        (Action::Slower, &[Key::BracketLeft], Some(Pad::DPadDown)),
        (Action::SkipToEnd, &[Key::End], None),
        (Action::ZoomIn, &[Key::Equal, Key::NumpadAdd], Some(Pad::RightTrigger)),
        (Action::ZoomOut, &[Key::Minus, Key::NumpadSubtract], Some(Pad::LeftTrigger)),
        (Action::Director, &[Key::KeyC], Some(Pad::West)),
        (Action::Follow, &[Key::KeyF], None),
        (Action::Reweave, &[Key::KeyR], None),
        (Action::Ambient, &[Key::KeyV], None),
        (Action::Thrust, &[Key::KeyJ], Some(Pad::RightTrigger2)),
        (Action::Throw, &[Key::KeyK], Some(Pad::LeftTrigger2)),
        (Action::Dodge, &[Key::Space], Some(Pad::South)),
        (Action::Loot, &[Key::KeyE], Some(Pad::West)),
        (Action::Drop, &[Key::KeyQ], Some(Pad::East)),
        (Action::Torch, &[Key::KeyF], Some(Pad::DPadUp)),
        (Action::ThrowTorch, &[Key::KeyG], Some(Pad::RightTrigger)),
        (Action::Autopilot, &[Key::KeyP], None),
        (Action::Bandage, &[Key::KeyR], Some(Pad::North)),
        (Action::HouseRules, &[Key::KeyH], None),
        (Action::SaveDocument, &[Key::Digit1], None),
        (Action::SaveMap, &[Key::Digit2], None),
        (Action::SaveScene, &[Key::Digit3], None),
        (Action::Chronicle, &[Key::KeyC], Some(Pad::LeftTrigger)),
        (Action::Map, &[Key::Tab, Key::KeyM], Some(Pad::DPadDown)),
    ];
    let mut map = InputMap::new([(Action::Thrust, MouseButton::Left), (Action::Throw, MouseButton::Right)])
        .with_dual_axis(Action::Move, VirtualDPad::wasd())
        .with_dual_axis(Action::Move, VirtualDPad::arrow_keys())
        .with_dual_axis(Action::Move, GamepadStick::LEFT.with_circle_deadzone(0.2))
        .with_dual_axis(Action::Aim, GamepadStick::RIGHT.with_circle_deadzone(0.3));
    for (action, keys, pad) in buttons {
        map.insert_one_to_many(action, keys.iter().copied()).insert_one_to_many(action, pad);
    }
    map
}

/// What was asked for this frame.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Asked(Vec<Action>);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((InputManagerPlugin::<Action>::default(), latch_taps::<KeyCode>, latch_taps::<MouseButton>))
        .init_resource::<Asked>()
        .add_systems(PreUpdate, listen.after(InputManagerSystem::Update))
        .add_systems(Last, |mut asked: ResMut<Asked>| asked.clear());
    app.world_mut().spawn(bindings());
}

pub fn asked(action: Action) -> impl Fn(Res<Asked>) -> bool + Clone {
    move |asked| asked.contains(&action)
}

/// A stick or four keys, with `y` down as it is in the world.
pub fn direction(actions: &ActionState<Action>, action: Action) -> Vec2 {
    (actions.axis_pair(&action) * Vec2::new(1.0, -1.0)).clamp_length_max(1.0)
}

/// A step to one side for each push of the stick, for moving through a row of choices.
#[derive(SystemParam)]
pub struct Leaning<'w, 's> {
    actions: Single<'w, 's, &'static ActionState<Action>>,
    last: Local<'s, isize>,
}

impl Leaning<'_, '_> {
    pub fn step(&mut self) -> isize {
        let leaning = direction(&self.actions, Action::Move).element_sum().round().clamp(-1.0, 1.0) as isize;
        if std::mem::replace(&mut *self.last, leaning) == leaning { 0 } else { leaning }
    }
}

fn listen(actions: Single<&ActionState<Action>>, mut asked: ResMut<Asked>) {
    asked.extend(actions.get_just_pressed());
}

/// Buttons that went down and up within one frame.
#[derive(Resource)]
struct Taps<B: Send + Sync + 'static>(Vec<B>);

/// Holds each such tap down for that frame, since the bindings would miss it.
fn latch_taps<B: Copy + Eq + Hash + Send + Sync + 'static>(app: &mut App) {
    let release =
        |mut buttons: ResMut<ButtonInput<B>>, taps: Res<Taps<B>>| taps.0.iter().for_each(|&tap| buttons.reset(tap));
    let hold = |mut buttons: ResMut<ButtonInput<B>>, mut taps: ResMut<Taps<B>>| {
        // The last frame's taps are seen to come up, or whatever they pressed in the interface would stay down.
        for tap in taps.0.drain(..) {
            if !buttons.just_pressed(tap) {
                buttons.press(tap);
                buttons.clear_just_pressed(tap);
                buttons.release(tap);
            }
        }
        taps.0.extend(buttons.get_just_pressed().filter(|&&button| !buttons.pressed(button)));
        for &tap in &taps.0 {
            buttons.clear_just_released(tap);
            buttons.press(tap);
        }
    };
    app.insert_resource(Taps::<B>(Vec::new())).add_systems(
        PreUpdate,
        (
            release.before(InputSystems),
            hold.after(InputSystems).before(InputManagerSystem::Unify).before(bevy::ui::UiSystems::Focus),
        ),
    );
}
