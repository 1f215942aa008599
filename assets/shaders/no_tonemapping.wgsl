// Stands in for Bevy's tonemapping, which its sprite shader calls even when there is none.

#define_import_path bevy_core_pipeline::tonemapping
#import bevy_render::view::ColorGrading

fn tone_mapping(colour: vec4<f32>, grading: ColorGrading) -> vec4<f32> {
    return colour;
}
