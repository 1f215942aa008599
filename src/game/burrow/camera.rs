//! The burrow's camera: it follows the director's shots, and yields at once when the player pans or zooms.

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use super::director::{self, CameraShot};
use super::layout::{AboveBar, SIDE_PANEL_WIDTH, SidePanel};
use super::playhead::ShownHistory;
use super::selected::BurrowSelection;
use super::spider_actor::SpiderActor;
use super::{BurrowViewReset, BurrowViewSystems, PANEL_SIZES, ground};
use crate::burrow::SpiderId;
use crate::burrow::map::BurrowMap;
use crate::game::input::{HeldInput, RequestedActions};
use crate::game::input_action::InputAction;
use crate::game::render::{StageCamera, StageViewport};
use crate::game::screen::ScreenScoped;
use crate::game::settings::Settings;
use crate::game::ui::{LabelMargins, absolute};
use crate::game::{FrameSet, Screen};

/// Seconds of playback for which the camera stays where the player left it.
const MANUAL_HOLD_SECONDS: f32 = 12.0;
/// The ratio by which two fingers must spread or close to zoom by one step.
const PINCH_ZOOM_RATIO: f32 = 1.35;

/// The burrow camera's state: where it looks, whom it follows, and whether the player has taken control.
#[derive(Resource, Default)]
pub struct BurrowCamera {
    /// The art pixel in the middle of what the panels leave open.
    middle: Option<Vec2>,
    /// Seconds left until the director takes the camera back.
    held: f32,
    /// The director leaves the scale alone once the player has set it.
    pub is_zoomed_by_hand: bool,
    pub follows: Option<SpiderId>,
}

impl BurrowCamera {
    /// Whether the director controls the camera: the player has not panned, zoomed or chosen a spider to follow.
    pub fn is_automatic(&self) -> bool {
        self.held <= 0.0 && self.follows.is_none() && !self.is_zoomed_by_hand
    }

    /// Makes the camera follow a spider, or stop following with `None`.
    pub fn follow(&mut self, spider: Option<SpiderId>) {
        (self.follows, self.held) = (spider, 0.0);
    }

    /// Centres the camera on a point in art pixels, as if the player had panned there.
    pub fn look_at(&mut self, place: Vec2) {
        self.pan_by(self.middle.map_or(Vec2::ZERO, |middle| place - middle));
    }

    /// Pans by an offset in art pixels, stops following, and suspends the director for a while.
    fn pan_by(&mut self, by: Vec2) {
        self.middle = self.middle.map(|middle| middle + by);
        (self.held, self.follows) = (self.held.max(MANUAL_HOLD_SECONDS), None);
    }
}

/// Marks the UI node over the part of the window that shows the burrow. It receives drags and clicks.
#[derive(Component)]
#[require(Hovered, ScreenScoped)]
pub struct BurrowViewport;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(reset_camera).add_systems(OnEnter(Screen::Burrow), spawn_viewport).add_systems(
        Update,
        (apply_camera_input, update_camera).chain().in_set(BurrowViewSystems).in_set(FrameSet::Aim),
    );
}

/// Resets the zoom, the camera's state and the margins for labels when a new burrow is shown.
fn reset_camera(_: On<BurrowViewReset>, mut commands: Commands, mut lens: ResMut<StageCamera>) {
    lens.set_zoom(0);
    commands.insert_resource(BurrowCamera::default());
    commands.insert_resource(LabelMargins(Vec2::ZERO, PANEL_SIZES));
}

/// Spawns the [`BurrowViewport`] node, which fills what the panels leave open.
fn spawn_viewport(mut commands: Commands) {
    let node = absolute([Some(0.0), Some(0.0), Some(PANEL_SIZES.x), Some(PANEL_SIZES.y)], default());
    commands.spawn((BurrowViewport, StageViewport, node, AboveBar(0.0), GlobalZIndex(-2))).observe(pan_on_drag);
}

/// Pans the camera as the viewport is dragged.
fn pan_on_drag(
    drag: On<Pointer<Drag>>,
    mut framing: ResMut<BurrowCamera>,
    lens: Res<StageCamera>,
    window: Single<&Window>,
    touches: Res<Touches>,
) {
    framing.pan_by(-drag.delta * window.scale_factor() / lens.scale() / touches.iter().count().max(1) as f32);
}

/// Pans and zooms from keys, sticks, the wheel and pinches, and toggles the automatic camera.
fn apply_camera_input(
    viewport: Single<&Hovered, With<BurrowViewport>>,
    (hands, touches): (HeldInput, Res<Touches>),
    window: Single<&Window>,
    mut framing: ResMut<BurrowCamera>,
    mut lens: ResMut<StageCamera>,
    (asked, wheel, time): (Res<RequestedActions>, Res<AccumulatedMouseScroll>, Res<Time<Real>>),
    (mut last_notch, mut last_span): (Local<f32>, Local<Option<f32>>),
) {
    if asked.contains(&InputAction::Director) {
        let held = if framing.is_automatic() { f32::INFINITY } else { 0.0 };
        *framing = BurrowCamera { middle: framing.middle, held, ..default() };
    }
    let mut shift = hands.movement() * 700.0 * lens.art_pixels_per_ui_unit() * time.delta_secs().min(0.1);
    let mut zoom = i32::from(asked.contains(&InputAction::ZoomIn)) - i32::from(asked.contains(&InputAction::ZoomOut));
    let mut pivot = None;
    // A trackpad sends a stream of small scrolls, so they are taken a notch at a time.
    if viewport.0 && wheel.delta.y != 0.0 && time.elapsed_secs() - *last_notch > 0.2 {
        (zoom, pivot, *last_notch) =
            (wheel.delta.y.signum() as i32, lens.cursor_to_world(&window), time.elapsed_secs());
    }
    if let [first, second] = touches.iter().map(|touch| touch.position()).collect::<Vec<_>>()[..] {
        let span = first.distance(second);
        let spread = span / *last_span.get_or_insert(span);
        if !(PINCH_ZOOM_RATIO.recip()..PINCH_ZOOM_RATIO).contains(&spread) {
            (zoom, *last_span) = (if spread > 1.0 { 1 } else { -1 }, Some(span));
            pivot = Some(lens.window_to_world(first.midpoint(second), &window));
        }
    } else {
        *last_span = None;
    }
    if zoom != 0 {
        let (before, level) = (lens.scale(), lens.zoom());
        lens.set_zoom(level + zoom);
        framing.is_zoomed_by_hand = true;
        let pivot = pivot.zip(framing.middle).filter(|_| framing.follows.is_none());
        shift += pivot.map_or(Vec2::ZERO, |(pivot, middle)| (pivot - middle) * (1.0 - before / lens.scale()));
    }
    if shift != Vec2::ZERO {
        framing.pan_by(shift);
    }
}

/// Eases the camera toward the followed spider or the director's shot, keeps it on the map, and applies shake.
fn update_camera(
    mut framing: ResMut<BurrowCamera>,
    mut lens: ResMut<StageCamera>,
    (puppets, summary): (Query<&SpiderActor>, Query<&InheritedVisibility, With<SidePanel>>),
    viewport: Query<&Node, With<BurrowViewport>>,
    (shot, page, shown, selected): (Res<CameraShot>, Res<BurrowMap>, ShownHistory, Res<BurrowSelection>),
    (screen, time, settings): (Res<State<Screen>>, Res<Time>, Res<Settings>),
    mut vantage: Local<Option<((usize, Option<SpiderId>, Vec2), Vec2)>>,
) {
    let playhead = &shown.playhead;
    // The title's words cover the left of the window, and the panels its right and bottom, unless they are hidden.
    let panels = match **screen {
        Screen::Title => Vec2::new(-440.0, 0.0),
        _ if viewport.iter().any(|node| node.display == Display::None) => Vec2::ZERO,
        _ if summary.iter().any(|is_shown| is_shown.get()) => PANEL_SIZES.with_x(SIDE_PANEL_WIDTH),
        _ => PANEL_SIZES,
    };
    let scale = lens.scale();
    if framing.is_automatic() && *screen == Screen::Burrow {
        let most = if playhead.speed() <= 2 { shot.closeness } else { 0 };
        let zoom = shot.subject.map_or(0, |subject| lens.zoom_to_fit(subject.size() * 0.9, panels, most));
        lens.set_zoom(zoom);
    }
    let covered = panels * lens.art_pixels_per_ui_unit();
    // In a tiny window the panels are larger than the view.
    let half = ((lens.view().size() - covered.abs()) / 2.0).max(Vec2::ONE);
    // A card takes the left of the view.
    let card =
        Vec2::X * f32::from(selected.0.is_some()) * super::layout::CARD_WIDTH * lens.art_pixels_per_ui_unit() / 2.0;
    let census = shown.census();
    let occasion = (census.rooms.len(), census.queen().map(|queen| queen.spider.id), half);
    if vantage.is_none_or(|(last, _)| last != occasion) || shot.subject.is_none() && playhead.step == 0.0 {
        *vantage = Some((occasion, director::best_view_centre(census, &page, half)));
    }
    let usual = vantage.map_or(Vec2::ZERO, |(_, middle)| middle);

    let followed = puppets.iter().find(|puppet| Some(puppet.id) == framing.follows).map(|puppet| puppet.pose.at);
    framing.follows = framing.follows.filter(|_| followed.is_some() || puppets.is_empty());
    let wanted = match shot.subject.filter(|_| *screen == Screen::Burrow) {
        Some(subject) if shot.closeness > 0 => subject.center() - Vec2::Y * 6.0 - card,
        // It moves no farther than it must, so that the rest of the burrow stays in sight.
        Some(subject) => {
            let slack = (half - card - subject.half_size() - Vec2::new(90.0, 46.0)).max(Vec2::ZERO);
            usual.clamp(subject.center() - card - slack, subject.center() - card + slack)
        }
        None => usual,
    };
    let wanted = followed.map_or(wanted, |followed| followed - card);

    framing.held -= playhead.step.min(time.delta_secs());
    let is_a_cut = scale != lens.scale();
    let mut middle = framing.middle.filter(|_| !is_a_cut).unwrap_or(wanted);
    if framing.held <= 0.0 {
        // At speed the story flits about, and chasing it would be sickening.
        let keenness = if followed.is_some() { 6.0 } else { 3.0 / (playhead.speed() as f32 / 2.0).max(1.0) };
        middle.smooth_nudge(&wanted, keenness, time.delta_secs());
    }
    let mut painted = ground::terrain_bounds(&page).as_rect();
    painted.min.y = -64.0;
    let leeway = (painted.half_size() - half).max(Vec2::ZERO);
    middle = middle.clamp(painted.center() - leeway, painted.center() + leeway);
    framing.middle = Some(middle);
    let shake =
        Vec2::from_angle(time.elapsed_secs() * 91.0) * shot.shake * f32::from(playhead.step > 0.0 && settings.shakes);
    lens.centre = middle + covered / 2.0 + shake;
}
