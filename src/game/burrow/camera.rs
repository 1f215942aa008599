//! The view of the burrow: it drifts to where the story is, and gives way at once to the player's hand.

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::{Curtain, InView, PANELS, ground};
use crate::art::burrow::TILE;
use crate::burrow::page::Page;
use crate::game::input::{Action, Asked, direction};
use crate::game::screen::OnScreen;
use crate::game::stage::Lens;
use crate::game::ui::{PinnedWithin, placed};
use crate::game::{Frame, Screen};

/// Seconds for which the view stays where the player left it.
const HANDS_OFF: f32 = 12.0;

/// The place that should be in view, in art pixels.
#[derive(Resource, Default)]
pub struct Spotlight(pub Vec2);

#[derive(Resource, Default)]
struct Framing {
    /// The art pixel in the middle of what the panels leave open.
    middle: Option<Vec2>,
    held: f32,
}

/// The part of the window that shows the burrow.
#[derive(Component)]
#[require(Hovered, OnScreen)]
pub struct Viewport;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start)
        .add_systems(OnEnter(Screen::Burrow), spawn_the_viewport)
        .add_systems(Update, (steer, frame).chain().in_set(InView).in_set(Frame::Aim));
}

fn start(_: On<Curtain>, mut commands: Commands, mut lens: ResMut<Lens>, page: Res<Page>) {
    lens.set_zoom(0);
    commands.insert_resource(Spotlight(page.heart * TILE));
    commands.insert_resource(Framing::default());
    commands.insert_resource(PinnedWithin(Vec2::ZERO, PANELS));
}

fn spawn_the_viewport(mut commands: Commands) {
    let node = placed([Some(0.0), Some(0.0), Some(PANELS.x), Some(PANELS.y)], default());
    commands.spawn((Viewport, node, GlobalZIndex(-2))).observe(drag);
}

fn drag(drag: On<Pointer<Drag>>, mut framing: ResMut<Framing>, lens: Res<Lens>, window: Single<&Window>) {
    framing.middle = framing.middle.map(|middle| middle - drag.delta * window.scale_factor() / lens.scale());
    framing.held = HANDS_OFF;
}

fn steer(
    viewport: Single<&Hovered, With<Viewport>>,
    actions: Single<&ActionState<Action>>,
    window: Single<&Window>,
    mut framing: ResMut<Framing>,
    mut lens: ResMut<Lens>,
    (asked, wheel, time): (Res<Asked>, Res<AccumulatedMouseScroll>, Res<Time<Real>>),
    mut last_notch: Local<f32>,
) {
    let pan = direction(&actions, Action::Move) * 700.0 * lens.art_per_unit() * time.delta_secs().min(0.1);
    let mut shift = pan;
    let mut zoom = i32::from(asked.contains(&Action::ZoomIn)) - i32::from(asked.contains(&Action::ZoomOut));
    let mut pivot = None;
    // A trackpad sends a stream of small scrolls, so they are taken a notch at a time.
    if viewport.0 && wheel.delta.y != 0.0 && time.elapsed_secs() - *last_notch > 0.2 {
        (zoom, pivot, *last_notch) = (wheel.delta.y.signum() as i32, lens.under_cursor(&window), time.elapsed_secs());
    }
    if zoom != 0 {
        let (before, level) = (lens.scale(), lens.zoom());
        lens.set_zoom(level + zoom);
        shift += pivot
            .zip(framing.middle)
            .map_or(Vec2::ZERO, |(pivot, middle)| (pivot - middle) * (1.0 - before / lens.scale()));
    }
    if shift != Vec2::ZERO {
        framing.middle = framing.middle.map(|middle| middle + shift);
        framing.held = HANDS_OFF;
    }
}

fn frame(
    mut framing: ResMut<Framing>,
    mut lens: ResMut<Lens>,
    spotlight: Res<Spotlight>,
    page: Res<Page>,
    screen: Res<State<Screen>>,
    time: Res<Time>,
) {
    // The title's words cover the left of the window, and the panels its right and bottom.
    let covered = if *screen == Screen::Title { Vec2::new(-440.0, 0.0) } else { PANELS } * lens.art_per_unit();
    let half = (lens.view().size() - covered.abs()) / 2.0;
    let sky = crate::art::burrow::ground(0.0) - 80.0;
    let usual = Vec2::new(page.heart.x * TILE, (sky + half.y).min(page.heart.y * TILE + 70.0));
    let slack = (half - 70.0).max(Vec2::ZERO);
    let wanted = if *screen == Screen::Title { usual } else { usual.clamp(spotlight.0 - slack, spotlight.0 + slack) };

    framing.held -= time.delta_secs();
    let mut middle = framing.middle.unwrap_or(wanted);
    if framing.held <= 0.0 {
        middle.smooth_nudge(&wanted, 2.2, time.delta_secs());
    }
    let mut painted = ground::bounds(&page).as_rect();
    painted.min.y = -64.0;
    let leeway = (painted.half_size() - half).max(Vec2::ZERO);
    middle = middle.clamp(painted.center() - leeway, painted.center() + leeway);
    framing.middle = Some(middle);
    lens.centre = middle + covered / 2.0;
}
