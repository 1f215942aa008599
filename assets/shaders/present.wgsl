// The last pass of each camera: one dithers the stage, and the other enlarges it and lays the interface over it.

struct Presentation {
    // The art pixel at the top left, then the scale, then the levels of the lookup table.
    frame: vec4<f32>,
    // Each is a colour and how much of it: over everything, and round the edges.
    veil: vec4<f32>,
    vignette: vec4<f32>,
    // The colour of the panels.
    panels: vec4<f32>,
    // The size in pixels of the part of the window that they leave.
    uncovered: vec2<f32>,
}

@group(0) @binding(0) var<uniform> presentation: Presentation;
// What the camera has drawn.
@group(0) @binding(1) var drawn: texture_2d<f32>;
// The palette's lookup table for `dither`, and the dithered stage for `compose`.
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var nearest: sampler;

// The fragment functions take all that they need from here, since reading a uniform is slow without a GPU.
struct Fragment {
    @builtin(position) position: vec4<f32>,
    // Where it lies, from 0 to 1: on the target, on the enlarged stage, and in the uncovered part of the window.
    @location(0) uv: vec2<f32>,
    @location(1) on_stage: vec2<f32>,
    @location(2) in_uncovered: vec2<f32>,
    @location(3) @interpolate(flat) frame: vec4<f32>,
    @location(4) @interpolate(flat) veil: vec4<f32>,
    @location(5) @interpolate(flat) vignette: vec4<f32>,
    @location(6) @interpolate(flat) panels: vec4<f32>,
}

// One triangle that covers the target.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = vec2(f32(index >> 1u), f32(index & 1u)) * 2.0;
    let pixel = uv * vec2<f32>(textureDimensions(drawn));
    return Fragment(
        vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0),
        uv,
        pixel / presentation.frame.z / vec2<f32>(textureDimensions(source)),
        pixel / presentation.uncovered,
        presentation.frame,
        presentation.veil,
        presentation.vignette,
        presentation.panels,
    );
}

// The 4 by 4 Bayer matrix, from 0 to 1.
fn threshold(pixel: vec2<i32>) -> f32 {
    let mixed = pixel.x ^ pixel.y;
    let rank = (mixed & 1) * 8 + (pixel.y & 1) * 4 + (mixed & 2) + ((pixel.y & 2) >> 1u);
    return (f32(rank) + 0.5) / 16.0;
}

// Tints an art pixel and picks its palette colour. It gives the square root of the light, so that ten bits hold the darks.
@fragment
fn dither(in: Fragment) -> @location(0) vec4<f32> {
    let outward = in.uv * 2.0 - 1.0;
    var colour = textureSample(drawn, nearest, in.uv).rgb;
    colour = mix(colour, in.vignette.rgb, saturate((dot(outward, outward) - 0.45) * in.vignette.a));
    colour = mix(colour, in.veil.rgb, in.veil.a);

    let levels = in.frame.w;
    let level = round(saturate(colour) * (levels - 1.0));
    let texel = 1.0 / vec2(2.0 * levels, levels * levels);
    let entry = vec2(level.r * 2.0, level.g + level.b * levels) + 0.5;
    // The pattern is fixed to the world, so that it does not crawl when the view moves.
    let pixel = vec2<i32>(floor(in.position.xy) + in.frame.xy);
    let is_other = textureSample(source, nearest, entry * texel).a <= threshold(pixel);
    return vec4(sqrt(textureSample(source, nearest, (entry + vec2(f32(is_other), 0.0)) * texel).rgb), 1.0);
}

// Lays a pixel of the interface, whose colour is already multiplied by its alpha, over the enlarged stage.
@fragment
fn compose(in: Fragment) -> @location(0) vec4<f32> {
    let ui = textureSample(drawn, nearest, in.uv);
    let stage = textureSample(source, nearest, in.on_stage).rgb;
    let behind = select(in.panels.rgb, stage * stage, all(in.in_uncovered < vec2(1.0)));
    return vec4(ui.rgb + behind * (1.0 - ui.a), 1.0);
}
