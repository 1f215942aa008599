// Enlarges the stage by a whole number, and dithers it into the palette.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Presentation {
    // The art pixel at the top left, then the scale, then the levels of the lookup table.
    frame: vec4<f32>,
    // Each is a colour and how much of it: over everything, and round the edges.
    veil: vec4<f32>,
    vignette: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> presentation: Presentation;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var stage: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var lookup: texture_2d<f32>;

// The 4 by 4 Bayer matrix, from 0 to 1.
fn threshold(pixel: vec2<i32>) -> f32 {
    let mixed = pixel.x ^ pixel.y;
    let rank = (mixed & 1) * 8 + (pixel.y & 1) * 4 + (mixed & 2) + ((pixel.y & 2) >> 1u);
    return (f32(rank) + 0.5) / 16.0;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let pixel = floor(in.position.xy / presentation.frame.z);
    var colour = textureLoad(stage, vec2<i32>(pixel), 0).rgb;
    let outward = pixel / vec2<f32>(textureDimensions(stage)) * 2.0 - 1.0;
    colour = mix(colour, presentation.vignette.rgb, saturate((dot(outward, outward) - 0.45) * presentation.vignette.a));
    colour = mix(colour, presentation.veil.rgb, presentation.veil.a);

    let levels = presentation.frame.w;
    let level = vec3<i32>(round(saturate(colour) * (levels - 1.0)));
    let entry = vec2(level.r * 2, level.g + level.b * i32(levels));
    // The pattern is fixed to the world, so that it does not crawl when the view moves.
    let is_other = textureLoad(lookup, entry, 0).a <= threshold(vec2<i32>(pixel + presentation.frame.xy));
    return vec4(textureLoad(lookup, entry + vec2(i32(is_other), 0), 0).rgb, 1.0);
}
