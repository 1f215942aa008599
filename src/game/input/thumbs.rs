//! Touch in Act II: a stick under each thumb, wherever it comes down, and buttons round the edge.

use bevy::picking::pointer::PointerId;
use bevy::prelude::*;

use super::{Action, Asked, Device, Listening};
use crate::art::palette::INK;
use crate::game::screen::OnScreen;
use crate::game::ui::*;
use crate::game::{Frame, Screen};

pub const WALK: usize = 0;
pub const AIM: usize = 1;
/// Logical pixels from a stick's middle to its rim.
const THROW: f32 = 42.0;

const AT_THE_SIDE: [(Action, &str); 3] = [(Action::Loot, "Use"), (Action::Throw, "Throw"), (Action::Dodge, "Dodge")];
const AT_THE_FOOT: [(Action, &str); 7] = [
    (Action::Bandage, "Heal"),
    (Action::Torch, "Torch"),
    (Action::ThrowTorch, "Toss"),
    (Action::Drop, "Drop"),
    (Action::Chronicle, "Read"),
    (Action::Map, "Map"),
    (Action::Pause, "Menu"),
];

pub(super) fn name(action: Action) -> Option<&'static str> {
    let sticks = [(Action::Move, "Left thumb"), (Action::Thrust, "Right thumb")];
    AT_THE_SIDE.into_iter().chain(AT_THE_FOOT).chain(sticks).find(|(named, _)| *named == action).map(|(_, name)| name)
}

#[derive(Clone, Copy)]
struct Stick {
    finger: u64,
    middle: Vec2,
    lean: Vec2,
}

#[derive(Resource, Default)]
pub struct Thumbs {
    sticks: [Option<Stick>; 2],
    buttons: Vec<(u64, Action)>,
}

impl Thumbs {
    pub fn lean(&self, stick: usize) -> Vec2 {
        self.sticks[stick].map(|stick| stick.lean).filter(|lean| lean.length() > 0.2).unwrap_or_default()
    }

    /// The right thumb thrusts for as long as it is down.
    pub fn hold(&self, action: Action) -> bool {
        action == Action::Thrust && self.sticks[AIM].is_some() || self.buttons.iter().any(|held| held.1 == action)
    }

    pub fn are_down(&self) -> bool {
        !self.buttons.is_empty() || self.sticks.iter().any(Option::is_some)
    }
}

/// It acts as the finger comes down, and not as it lifts.
#[derive(Component)]
pub struct ThumbButton(pub Action);

#[derive(Component)]
struct Controls;

/// A stick's rim, or its knob.
#[derive(Component)]
struct Ring(usize, bool);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Thumbs>()
        .add_observer(press)
        .add_systems(OnEnter(Screen::Leviathan), spawn)
        .add_systems(PreUpdate, feel.in_set(Listening::Devices))
        .add_systems(Update, show.in_set(Frame::Paint));
}

fn spawn(mut commands: Commands) {
    let disc = |size: f32, alpha: f32| {
        let node = Node {
            width: px(size),
            height: px(size),
            border: UiRect::all(px(2)),
            border_radius: BorderRadius::MAX,
            justify_content: JustifyContent::Center,
            ..row(0.0)
        };
        (node, BackgroundColor(colour(INK).with_alpha(alpha)), BorderColor::all(colour(GOLD).with_alpha(0.7)))
    };
    let buttons = |all: &'static [(Action, &'static str)], size: f32| {
        Children::spawn(SpawnIter(all.iter().map(move |&(action, name)| {
            (ThumbButton(action), ThumbSized, disc(size, 0.72), children![text(name, 18.0, BRIGHT)])
        })))
    };
    let mut controls = commands.spawn((OnScreen, Controls, Pickable::IGNORE, placed([Some(0.0); 4], default())));
    // Nothing else of the play screen may cover a button and take its taps.
    controls.insert((Visibility::Hidden, GlobalZIndex(5))).with_children(|controls| {
        // The page's own full-screen button may cover the corner.
        controls
            .spawn((placed([None, None, Some(12.0), Some(100.0)], centred_column(10.0)), buttons(&AT_THE_SIDE, 92.0)));
        controls.spawn((placed([None, None, Some(100.0), Some(8.0)], row(6.0)), buttons(&AT_THE_FOOT, 70.0)));
        for (stick, is_the_knob) in [(WALK, false), (WALK, true), (AIM, false), (AIM, true)] {
            let place = placed(
                [None; 4],
                Node { justify_content: JustifyContent::Center, width: px(0), height: px(0), ..row(0.0) },
            );
            let (mut node, fill, edge) = disc(if is_the_knob { 62.0 } else { 140.0 }, 0.3);
            node.flex_shrink = 0.0;
            controls.spawn((
                Ring(stick, is_the_knob),
                place,
                Pickable::IGNORE,
                children![(node, fill, edge, Pickable::IGNORE)],
            ));
        }
    });
}

fn press(
    press: On<Pointer<Press>>,
    buttons: Query<&ThumbButton>,
    mut thumbs: ResMut<Thumbs>,
    mut asked: ResMut<Asked>,
) {
    if let (Ok(&ThumbButton(action)), PointerId::Touch(finger)) = (buttons.get(press.entity), press.pointer_id) {
        thumbs.buttons.push((finger, action));
        asked.push(action);
    }
}

fn feel(
    window: Single<&Window>,
    (mut thumbs, mut asked): (ResMut<Thumbs>, ResMut<Asked>),
    (touches, screen): (Res<Touches>, Res<State<Screen>>),
    covers: Query<(), With<Overlay>>,
) {
    let Thumbs { sticks, buttons } = &mut *thumbs;
    let is_free =
        |finger: u64| *screen == Screen::Leviathan && covers.is_empty() && buttons.iter().all(|held| held.0 != finger);
    for touch in touches.iter_just_pressed().filter(|touch| is_free(touch.id())) {
        let side = if touch.position().x < window.width() / 2.0 { WALK } else { AIM };
        sticks[side] = Some(Stick { finger: touch.id(), middle: touch.position(), lean: Vec2::ZERO });
        asked.extend((side == AIM).then_some(Action::Thrust));
    }
    buttons.retain(|held| touches.get_pressed(held.0).is_some());
    for stick in sticks {
        *stick = stick.and_then(|Stick { finger, middle, .. }| {
            // The stick is dragged along behind a thumb that goes past its rim.
            let at = touches.get_pressed(finger)?.position();
            let lean = ((at - middle) / THROW).clamp_length_max(1.0);
            Some(Stick { finger, middle: at - lean * THROW, lean })
        });
    }
}

fn show(
    mut controls: Single<&mut Visibility, With<Controls>>,
    mut rings: Query<(&Ring, &mut UiTransform)>,
    (thumbs, device, window, scale): (Res<Thumbs>, Res<Device>, Single<&Window>, Res<UiScale>),
) {
    controls.set_if_neq(if *device == Device::Touch { Visibility::Inherited } else { Visibility::Hidden });
    for (&Ring(side, is_the_knob), mut transform) in &mut rings {
        let resting = window.size() * Vec2::new([0.13, 0.79][side], 0.64);
        let at =
            thumbs.sticks[side].map_or(resting, |stick| stick.middle + stick.lean * THROW * f32::from(is_the_knob));
        transform.set_if_neq(UiTransform::from_translation(Val2::px(at.x / scale.0, at.y / scale.0)));
    }
}
