// The last pass of each camera: one dithers the stage, and the other enlarges it and lays the interface over it.

struct Presentation {
    // The art pixel at the top left, then the scale, then the levels of the lookup table.
    frame: vec4<f32>,
    // Each is a colour and how much of it: over everything, and round the edges.
    veil: vec4<f32>,
    vignette: vec4<f32>,
    // The colour of the panels, and the size in window pixels of what they leave open.
    panels: vec4<f32>,
    opening: vec2<f32>,
}

@group(0) @binding(0) var<uniform> presentation: Presentation;
// What the camera has drawn.
@group(0) @binding(1) var drawn: texture_2d<f32>;
// The palette's lookup table for `dither`, and the dithered stage for `compose`.
@group(0) @binding(2) var source: texture_2d<f32>;

// One triangle that covers the target.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2(f32(index >> 1u), f32(index & 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// The 4 by 4 Bayer matrix, from 0 to 1.
fn threshold(pixel: vec2<i32>) -> f32 {
    let mixed = pixel.x ^ pixel.y;
    let rank = (mixed & 1) * 8 + (pixel.y & 1) * 4 + (mixed & 2) + ((pixel.y & 2) >> 1u);
    return (f32(rank) + 0.5) / 16.0;
}

// Tints an art pixel and picks its palette colour. It gives the square root of the light, so that ten bits hold the darks.
@fragment
fn dither(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = floor(position.xy);
    var colour = textureLoad(drawn, vec2<i32>(pixel), 0).rgb;
    let outward = pixel / vec2<f32>(textureDimensions(drawn)) * 2.0 - 1.0;
    colour = mix(colour, presentation.vignette.rgb, saturate((dot(outward, outward) - 0.45) * presentation.vignette.a));
    colour = mix(colour, presentation.veil.rgb, presentation.veil.a);

    let levels = presentation.frame.w;
    let level = vec3<i32>(round(saturate(colour) * (levels - 1.0)));
    let entry = vec2(level.r * 2, level.g + level.b * i32(levels));
    // The pattern is fixed to the world, so that it does not crawl when the view moves.
    let is_other = textureLoad(source, entry, 0).a <= threshold(vec2<i32>(pixel + presentation.frame.xy));
    return vec4(sqrt(textureLoad(source, entry + vec2(i32(is_other), 0), 0).rgb), 1.0);
}

// Lays a pixel of the interface, whose colour is already multiplied by its alpha, over the enlarged stage.
@fragment
fn compose(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let ui = textureLoad(drawn, vec2<i32>(position.xy), 0);
    let stage = textureLoad(source, vec2<i32>(position.xy / presentation.frame.z), 0).rgb;
    let behind = select(presentation.panels.rgb, stage * stage, all(position.xy < presentation.opening));
    return vec4(ui.rgb + behind * (1.0 - ui.a), 1.0);
}
