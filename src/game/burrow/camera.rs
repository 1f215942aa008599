//! The burrow's camera: it follows the director's shots, and yields at once when the player pans or zooms.

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;

use super::director::{self, Shot};
use super::layout::Above;
use super::playhead::Shown;
use super::puppet::Puppet;
use super::selected::Selected;
use super::{Curtain, InView, PANELS, ground};
use crate::burrow::SpiderId;
use crate::burrow::map::Page;
use crate::game::input::{Asked, Hands};
use crate::game::input_action::Action;
use crate::game::screen::OnScreen;
use crate::game::settings::Settings;
use crate::game::stage::{Lens, Proscenium};
use crate::game::ui::{PinnedWithin, placed};
use crate::game::{Frame, Screen};

/// Seconds of playback for which the camera stays where the player left it.
const HANDS_OFF: f32 = 12.0;
/// The ratio by which two fingers must spread or close to zoom by one step.
const PINCH: f32 = 1.35;

/// The burrow camera's state: where it looks, whom it follows, and whether the player has taken control.
#[derive(Resource, Default)]
pub struct Framing {
    /// The art pixel in the middle of what the panels leave open.
    middle: Option<Vec2>,
    /// Seconds left until the director takes the camera back.
    held: f32,
    /// The director leaves the scale alone once the player has set it.
    pub is_zoomed_by_hand: bool,
    pub follows: Option<SpiderId>,
}

impl Framing {
    /// Whether the director controls the camera: the player has not panned, zoomed or chosen a spider to follow.
    pub fn is_directed(&self) -> bool {
        self.held <= 0.0 && self.follows.is_none() && !self.is_zoomed_by_hand
    }

    /// Makes the camera follow a spider, or stop following with `None`.
    pub fn follow(&mut self, spider: Option<SpiderId>) {
        (self.follows, self.held) = (spider, 0.0);
    }

    /// Centres the camera on a point in art pixels, as if the player had panned there.
    pub fn look_at(&mut self, place: Vec2) {
        self.shift(self.middle.map_or(Vec2::ZERO, |middle| place - middle));
    }

    /// Pans by an offset in art pixels, stops following, and suspends the director for a while.
    fn shift(&mut self, by: Vec2) {
        self.middle = self.middle.map(|middle| middle + by);
        (self.held, self.follows) = (self.held.max(HANDS_OFF), None);
    }
}

/// Marks the UI node over the part of the window that shows the burrow. It receives drags and clicks.
#[derive(Component)]
#[require(Hovered, OnScreen)]
pub struct Viewport;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start)
        .add_systems(OnEnter(Screen::Burrow), spawn_the_viewport)
        .add_systems(Update, (steer, frame).chain().in_set(InView).in_set(Frame::Aim));
}

/// Resets the zoom, the camera's state and the margins for labels when a new burrow is shown.
fn start(_: On<Curtain>, mut commands: Commands, mut lens: ResMut<Lens>) {
    lens.set_zoom(0);
    commands.insert_resource(Framing::default());
    commands.insert_resource(PinnedWithin(Vec2::ZERO, PANELS));
}

/// Spawns the [`BurrowViewport`] node, which fills what the panels leave open.
fn spawn_the_viewport(mut commands: Commands) {
    let node = placed([Some(0.0), Some(0.0), Some(PANELS.x), Some(PANELS.y)], default());
    commands.spawn((Viewport, Proscenium, node, Above(0.0), GlobalZIndex(-2))).observe(drag);
}

/// Pans the camera as the viewport is dragged.
fn drag(
    drag: On<Pointer<Drag>>,
    mut framing: ResMut<Framing>,
    lens: Res<Lens>,
    window: Single<&Window>,
    touches: Res<Touches>,
) {
    framing.shift(-drag.delta * window.scale_factor() / lens.scale() / touches.iter().count().max(1) as f32);
}

/// Pans and zooms from keys, sticks, the wheel and pinches, and toggles the automatic camera.
fn steer(
    viewport: Single<&Hovered, With<Viewport>>,
    (hands, touches): (Hands, Res<Touches>),
    window: Single<&Window>,
    mut framing: ResMut<Framing>,
    mut lens: ResMut<Lens>,
    (asked, wheel, time): (Res<Asked>, Res<AccumulatedMouseScroll>, Res<Time<Real>>),
    (mut last_notch, mut last_span): (Local<f32>, Local<Option<f32>>),
) {
    if asked.contains(&Action::Director) {
        let held = if framing.is_directed() { f32::INFINITY } else { 0.0 };
        *framing = Framing { middle: framing.middle, held, ..default() };
    }
    let mut shift = hands.walk() * 700.0 * lens.art_per_unit() * time.delta_secs().min(0.1);
    let mut zoom = i32::from(asked.contains(&Action::ZoomIn)) - i32::from(asked.contains(&Action::ZoomOut));
    let mut pivot = None;
    // A trackpad sends a stream of small scrolls, so they are taken a notch at a time.
    if viewport.0 && wheel.delta.y != 0.0 && time.elapsed_secs() - *last_notch > 0.2 {
        (zoom, pivot, *last_notch) = (wheel.delta.y.signum() as i32, lens.under_cursor(&window), time.elapsed_secs());
    }
    if let [first, second] = touches.iter().map(|touch| touch.position()).collect::<Vec<_>>()[..] {
        let span = first.distance(second);
        let spread = span / *last_span.get_or_insert(span);
        if !(PINCH.recip()..PINCH).contains(&spread) {
            (zoom, *last_span) = (if spread > 1.0 { 1 } else { -1 }, Some(span));
            pivot = Some(lens.under(first.midpoint(second), &window));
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
        framing.shift(shift);
    }
}

/// Eases the camera toward the followed spider or the director's shot, keeps it on the map, and applies shake.
fn frame(
    mut framing: ResMut<Framing>,
    mut lens: ResMut<Lens>,
    puppets: Query<&Puppet>,
    (shot, page, shown, selected): (Res<Shot>, Res<Page>, Shown, Res<Selected>),
    (screen, time, settings): (Res<State<Screen>>, Res<Time>, Res<Settings>),
    mut vantage: Local<Option<((usize, Option<SpiderId>, Vec2), Vec2)>>,
) {
    let playhead = &shown.playhead;
    // The title's words cover the left of the window, and the panels its right and bottom.
    let panels = if *screen == Screen::Title { Vec2::new(-440.0, 0.0) } else { PANELS };
    let scale = lens.scale();
    if framing.is_directed() && *screen == Screen::Burrow {
        let most = if playhead.speed() <= 2 { shot.closeness } else { 0 };
        let zoom = shot.subject.map_or(0, |subject| lens.zoom_to_fit(subject.size() * 0.9, panels, most));
        lens.set_zoom(zoom);
    }
    let covered = panels * lens.art_per_unit();
    // In a tiny window the panels are larger than the view.
    let half = ((lens.view().size() - covered.abs()) / 2.0).max(Vec2::ONE);
    // A card takes the left of the view.
    let card = Vec2::X * f32::from(selected.0.is_some()) * super::layout::CARD_WIDTH * lens.art_per_unit() / 2.0;
    let census = shown.census();
    let occasion = (census.rooms.len(), census.queen().map(|queen| queen.spider.id), half);
    if vantage.is_none_or(|(last, _)| last != occasion) || shot.subject.is_none() && playhead.step == 0.0 {
        *vantage = Some((occasion, director::vantage(census, &page, half)));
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
    let mut painted = ground::bounds(&page).as_rect();
    painted.min.y = -64.0;
    let leeway = (painted.half_size() - half).max(Vec2::ZERO);
    middle = middle.clamp(painted.center() - leeway, painted.center() + leeway);
    framing.middle = Some(middle);
    let shake =
        Vec2::from_angle(time.elapsed_secs() * 91.0) * shot.shake * f32::from(playhead.step > 0.0 && settings.shakes);
    lens.centre = middle + covered / 2.0 + shake;
}
