//! Spawns the stage's camera and the window's, and tracks what part of the world is shown, and at what scale.

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use super::output_pass::OutputPass;
use super::{art_to_translation, image_from_bytes};
use crate::art::palette::{self, DITHER_LEVELS, INK};
use crate::game::FrameSet;

/// The art pixels that the view aims to show. The default scale is the whole number that comes nearest.
const IDEAL_VIEW_SIZE: Vec2 = Vec2::new(640.0, 360.0);

/// Art pixels round the view in which things are still painted.
const VIEW_MARGIN: f32 = 32.0;

/// The world camera's centre and zoom, with conversions between art pixels, the window and the interface.
#[derive(Resource)]
pub struct StageCamera {
    /// The art pixel in the middle of the window.
    pub centre: Vec2,
    /// Steps in or out from the usual scale.
    zoom: i32,
    /// The window's size in physical pixels.
    window: Vec2,
    /// The size in physical pixels of the part of the window that shows the stage.
    pub(super) uncovered: Vec2,
    /// Physical pixels to one unit of the interface.
    ui_scale: f32,
    /// The low-resolution render target.
    image: Handle<Image>,
}

impl StageCamera {
    /// Physical pixels to one art pixel at zoom 0.
    fn default_scale(&self) -> i32 {
        ((self.window / IDEAL_VIEW_SIZE).min_element().round() as i32).max(1)
    }

    /// Physical pixels to one art pixel.
    pub fn scale(&self) -> f32 {
        (self.default_scale() + self.zoom).max(1) as f32
    }

    /// The steps by which the view is zoomed in from the default scale. Negative is out.
    pub fn zoom(&self) -> i32 {
        self.zoom
    }

    /// Sets the zoom, clamped so that the scale is between 1 and three times the default.
    pub fn set_zoom(&mut self, zoom: i32) {
        let usual = self.default_scale();
        self.zoom = zoom.clamp(1 - usual, 2 * usual);
    }

    /// The closest zoom, up to `most`, that shows so many art pixels beside so much interface.
    pub fn zoom_to_fit(&self, art: Vec2, interface: Vec2, most: i32) -> i32 {
        let scale = ((self.window - interface * self.ui_scale) / art).min_element();
        (scale as i32 - self.default_scale()).min(most)
    }

    /// The rectangle of art pixels in view. Its sides are even, so that its middle falls between pixels.
    pub fn view(&self) -> Rect {
        Rect::from_center_half_size(self.centre.round(), self.half_size_covering(self.window))
    }

    /// Half the size in art pixels of a view that covers so many physical pixels, in whole numbers.
    fn half_size_covering(&self, pixels: Vec2) -> Vec2 {
        (pixels / self.scale() / 2.0).ceil().max(Vec2::ONE)
    }

    /// Whether any of `area` is in view, or so near that what is drawn there may reach into it.
    pub fn can_see(&self, area: Rect) -> bool {
        !self.view().inflate(VIEW_MARGIN).intersect(area).is_empty()
    }

    /// Art pixels to one unit of the interface.
    pub fn art_pixels_per_ui_unit(&self) -> f32 {
        self.ui_scale / self.scale()
    }

    /// Converts a point in art pixels to interface units, from the window's top left.
    pub fn world_to_ui(&self, point: Vec2) -> Vec2 {
        (point - self.view().min) / self.art_pixels_per_ui_unit()
    }

    /// A point's offset from the middle of the view, in half widths of the view.
    pub fn offset_from_centre(&self, point: Vec2) -> Vec2 {
        (point - self.centre) / self.view().half_size().x
    }

    /// Converts a position in the window, in logical pixels, to art pixels.
    pub fn window_to_world(&self, place: Vec2, window: &Window) -> Vec2 {
        self.view().min + place * window.scale_factor() / self.scale()
    }

    /// The cursor's position in art pixels, if it is in the window.
    pub fn cursor_to_world(&self, window: &Window) -> Option<Vec2> {
        Some(self.window_to_world(window.cursor_position()?, window))
    }
}

/// Marks a UI node at the top left to which the stage is confined. The rest of the window is the panels' colour.
/// Without a GPU, that is faster than drawing panels over the stage.
#[derive(Component)]
pub struct StageViewport;

/// Marks the Bevy camera that draws the world into the low-resolution image.
#[derive(Component)]
struct OffscreenCamera;

pub(super) fn plugin(app: &mut App) {
    let lookup = image_from_bytes(
        UVec2::new(2 * DITHER_LEVELS, DITHER_LEVELS * DITHER_LEVELS),
        palette::dither_table(),
        TextureFormat::Rgba8UnormSrgb,
    );
    let mut images = app.world_mut().resource_mut::<Assets<Image>>();
    let (image, lookup) = (images.add(new_render_target(IDEAL_VIEW_SIZE.as_uvec2())), images.add(lookup));
    app.world_mut().spawn((
        OffscreenCamera,
        OutputPass::bundle("dither", lookup),
        Camera { order: -1, clear_color: Color::from(LinearRgba::from_vec3(INK)).into(), ..default() },
        RenderTarget::Image(image.clone().into()),
    ));
    // The window's camera draws only the interface. Its output pass puts the stage behind that.
    app.world_mut().spawn((
        IsDefaultUiCamera,
        OutputPass::bundle("compose", image.clone()),
        Camera { clear_color: Color::NONE.into(), ..default() },
        RenderLayers::none(),
    ));
    app.insert_resource(StageCamera {
        centre: Vec2::ZERO,
        zoom: 0,
        window: IDEAL_VIEW_SIZE * 2.0,
        uncovered: IDEAL_VIEW_SIZE * 2.0,
        ui_scale: 1.0,
        image,
    })
    .add_systems(PreUpdate, fit_to_window)
    .add_systems(Update, sync_offscreen_camera.in_set(FrameSet::Present));
}

/// Creates an empty image of that size for the world to be drawn into.
fn new_render_target(size: UVec2) -> Image {
    // Bevy gives an `Rgba8Unorm` target an sRGB view, which WebGL2 refuses.
    Image::new_target_texture(size.x, size.y, TextureFormat::Rgb10a2Unorm, None)
}

/// Records the window's size in the [`StageCamera`], and sets `UiScale` to suit it.
fn fit_to_window(window: Single<&Window>, mut lens: ResMut<StageCamera>, mut ui_scale: ResMut<UiScale>) {
    lens.window = window.physical_size().as_vec2();
    // The interface is laid out for 1280 by 720, and shrinks a little less than the window does.
    let fit = (window.size() / (IDEAL_VIEW_SIZE * 2.0)).min_element();
    let scale = fit.max((fit * 1.1).min(1.0)).max(0.25);
    lens.ui_scale = scale * window.scale_factor();
    if ui_scale.0 != scale {
        ui_scale.0 = scale;
    }
}

/// Moves the offscreen camera to the part of the [`StageCamera`]'s view that is shown, and resizes its render target to match.
fn sync_offscreen_camera(
    camera: Single<(&mut Transform, &mut Projection), With<OffscreenCamera>>,
    mut lens: ResMut<StageCamera>,
    viewport: Option<Single<Ref<ComputedNode>, With<StageViewport>>>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    lens.uncovered = match viewport {
        // A new one has yet to be laid out.
        Some(node) if node.is_added() => lens.uncovered,
        // It has no size while the interface is hidden.
        Some(node) if !node.is_empty() => node.size,
        _ => lens.window,
    };
    let (corner, size) = (lens.view().min, lens.half_size_covering(lens.uncovered) * 2.0);
    let view = Rect::from_corners(corner, corner + size);
    transform.translation = art_to_translation(view.center(), 0.0);
    if images.get(&lens.image).is_some_and(|image| image.size_f32() != view.size()) {
        images.insert(&lens.image, new_render_target(view.size().as_uvec2())).expect("the lens holds the handle");
        // The camera would hear of its target's new size only next frame.
        projection.set_changed();
    }
}
