//! The render schedule of both cameras, which ends in a pass of `present.wgsl` where Bevy's would only copy.
//!
//! So the stage is dithered once for each art pixel, and the window is filled once, with stage and interface together.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::core_2d::main_transparent_pass_2d;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::render::camera::CameraRenderGraph;
use bevy::render::extract_component::{ExtractComponent, ExtractComponentPlugin};
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::texture::GpuImage;
use bevy::render::view::ViewTarget;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::ui_render::ui_pass;

use super::embed_shader;

/// The handle of `present.wgsl`.
const SHADER: Handle<Shader> = uuid_handle!("5d1c7a52-0b8e-4c58-9a41-6f3e2b7d90c1");

/// The passes of a camera that has an [`OutputPass`]: sprites and tilemaps, the interface, and then its output.
/// It has no opaque pass, so a `Mesh2d` would need a blended material.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct CameraPasses;

/// Makes a 2D camera write its target through a fragment function of `present.wgsl`.
#[derive(Component, ExtractComponent, Clone)]
pub(super) struct OutputPass {
    entry_point: &'static str,
    /// The texture that the function reads, besides what the camera has drawn.
    source: Handle<Image>,
}

impl OutputPass {
    /// The components for a camera whose output is the shader function of this name.
    pub fn bundle(entry_point: &'static str, source: Handle<Image>) -> impl Bundle {
        (Self { entry_point, source }, Camera2d, CameraRenderGraph::new(CameraPasses), Msaa::Off)
    }
}

/// The uniform of `present.wgsl`, which explains each field.
#[derive(Resource, ExtractResource, ShaderType, Clone, Default)]
pub(super) struct Presentation {
    pub frame: Vec4,
    pub veil: Vec4,
    pub vignette: Vec4,
    pub panels: Vec4,
    pub uncovered: Vec2,
}

/// The [`Presentation`] on the GPU.
#[derive(Resource, Default)]
struct PresentationBuffer(UniformBuffer<Presentation>);

/// Makes the pipeline for each entry point and target format.
#[derive(Resource)]
struct OutputPipeline(BindGroupLayoutDescriptor);

impl Default for OutputPipeline {
    fn default() -> Self {
        let texture = || texture_2d(TextureSampleType::Float { filterable: true });
        let entries =
            (uniform_buffer::<Presentation>(false), texture(), texture(), sampler(SamplerBindingType::Filtering));
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries);
        Self(BindGroupLayoutDescriptor::new("output_pass", &entries))
    }
}

impl SpecializedRenderPipeline for OutputPipeline {
    type Key = (&'static str, TextureFormat);

    fn specialize(&self, (entry_point, format): Self::Key) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            label: Some(entry_point.into()),
            layout: vec![self.0.clone()],
            vertex: VertexState { shader: SHADER, ..default() },
            fragment: Some(FragmentState {
                shader: SHADER,
                entry_point: Some(entry_point.into()),
                targets: vec![Some(format.into())],
                ..default()
            }),
            ..default()
        }
    }
}

/// What a view's output pass draws with in this frame.
#[derive(Component)]
struct PreparedOutput {
    pipeline: CachedRenderPipelineId,
    bind_group: BindGroup,
}

pub(super) fn plugin(app: &mut App) {
    embed_shader!(app, SHADER, "present.wgsl");
    app.init_resource::<Presentation>();
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    app.add_plugins((
        ExtractComponentPlugin::<OutputPass>::default(),
        ExtractResourcePlugin::<Presentation>::default(),
    ))
    .sub_app_mut(RenderApp)
    .init_resource::<PresentationBuffer>()
    .init_resource::<OutputPipeline>()
    .init_resource::<SpecializedRenderPipelines<OutputPipeline>>()
    .add_systems(Render, prepare_output_passes.in_set(RenderSystems::PrepareBindGroups))
    .add_systems(CameraPasses, (main_transparent_pass_2d, ui_pass, draw_output_pass).chain_ignore_deferred());
}

/// Uploads the [`Presentation`], and gives each view the pipeline and bind group of its output pass.
fn prepare_output_passes(
    mut commands: Commands,
    views: Query<(Entity, &OutputPass, &ViewTarget)>,
    (presentation, mut buffer): (Res<Presentation>, ResMut<PresentationBuffer>),
    (pipeline, mut pipelines): (Res<OutputPipeline>, ResMut<SpecializedRenderPipelines<OutputPipeline>>),
    (cache, images): (Res<PipelineCache>, Res<RenderAssets<GpuImage>>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    buffer.0.set(presentation.clone());
    buffer.0.write_buffer(&device, &queue);
    for (view, pass, target) in &views {
        let Some((source, format)) = images.get(&pass.source).zip(target.out_texture_view_format()) else { continue };
        let entries = BindGroupEntries::sequential((
            &buffer.0,
            target.main_texture_view(),
            &source.texture_view,
            &source.sampler,
        ));
        commands.entity(view).insert(PreparedOutput {
            pipeline: pipelines.specialize(&cache, &pipeline, (pass.entry_point, format)),
            bind_group: device.create_bind_group("output_pass", &cache.get_bind_group_layout(&pipeline.0), &entries),
        });
    }
}

/// Draws one triangle over the whole of the view's target.
fn draw_output_pass(
    view: ViewQuery<(&ViewTarget, &PreparedOutput)>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let (target, PreparedOutput { pipeline, bind_group }) = view.into_inner();
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("output_pass"),
        color_attachments: &[target.out_texture_color_attachment(Some(LinearRgba::BLACK))],
        ..default()
    });
    if let Some(pipeline) = cache.get_render_pipeline(*pipeline) {
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
}
