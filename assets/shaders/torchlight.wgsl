// An organ's terrain: its baked light, plus the torch with its shadows, ripples, the flood, and the dark out of sight.

#import bevy_ecs_tilemap::common::{sprite_texture, tilemap_data}
#import bevy_ecs_tilemap::vertex_output::MeshVertexOutput

const TAU: f32 = 6.2831853;
// A power of two.
const RAYS: i32 = 512;

struct Torchlight {
    // Where the light is, in pixels of the terrain; how far it reaches; and how warm it is.
    torch: vec4<f32>,
    // Seconds; how deep the flood is; how far the walls have drawn in, in pixels; and how flushed they are.
    tide: vec4<f32>,
    // The middle of the room, and half its size.
    room: vec4<f32>,
    // For each ray: how far the light goes, and how far the explorer can see along it and two rays to either side.
    rays: array<vec4<f32>, RAYS>,
}

@group(3) @binding(0) var<uniform> light: Torchlight;
@group(3) @binding(1) var surface_texture: texture_2d<f32>;

@fragment
fn fragment(in: MeshVertexOutput) -> @location(0) vec4<f32> {
    let resting = in.uv.xy * tilemap_data.texture_size;
    // The walls breathe, in a wave that runs along the body. The floor, where feet are, keeps still.
    let outward = (resting - light.room.xy) / light.room.zw;
    let wall = smoothstep(0.8, 1.15, length(outward));
    let drawn_in = light.tide.z * (1.0 + sin(light.tide.x * 1.5 - resting.x * 0.012)) * wall;
    let point = clamp(resting + outward / max(length(outward), 1.0) * drawn_in, vec2(0.0), tilemap_data.texture_size - 1.0);
    let surface = textureLoad(surface_texture, vec2<i32>(point), 0);
    var colour = textureLoad(sprite_texture, vec2<i32>(point), 0).rgb;
    let time = light.tide.x;
    colour *= 1.0 + light.tide.w * wall * vec3(1.0, 0.4, 0.4);

    if surface.a <= 0.99 {
        let wave = sin(surface.a * TAU + time * 2.0);
        colour *= 1.0 + 0.2 * step(0.5, wave) + 0.24 * step(0.92, wave) - 0.13 * step(wave, -0.7);
    }

    let offset = point - light.torch.xy;
    let distance = length(offset);
    let ray = light.rays[i32((atan2(offset.y, offset.x) / TAU + 0.5) * f32(RAYS)) & (RAYS - 1)];
    let unshadowed = saturate((ray.x - distance) / 5.0 + 1.0);
    let near = saturate(1.0 - distance / light.torch.z) * unshadowed;
    let core = near * near * near * near;
    // Flame falls off from amber to crimson. Eyes that are used to the dark see blue.
    let pale = dot(surface.rgb, vec3(0.62, 0.28, 0.1));
    let flame = min(surface.rgb, vec3(0.55)) * near * sqrt(near) * vec3(0.95, 0.45, 0.2) + core * pale * vec3(0.7, 0.78, 0.2);
    // Or it would turn what is blue or grey to green.
    colour.g = mix(colour.g, min(colour.g, colour.r * 0.6), near * light.torch.w * step(0.99, surface.a) * step(0.1, pale));
    colour += mix(surface.rgb * near * vec3(0.3, 0.55, 0.75), flame, light.torch.w);

    // No branch on the flood: lavapipe would compile the shader afresh, and leak it, in every frame.
    let swell = sin(point.x * 0.07 + time * 3.0 + 2.0 * sin(point.y * 0.13 - time * 2.0));
    let water = vec3(0.16, 0.36, 0.47) + vec3(0.2, 0.32, 0.25) * step(0.93, swell);
    colour = mix(colour, water * (0.5 + near), light.tide.y * saturate(dot(surface.rgb, vec3(3.0))));

    // What a wall hides is dark. Three rays are blended, to soften the edge.
    let seen = dot(saturate((ray.yzw - distance) / 26.0 + 1.0), vec3(1.0 / 3.0));
    return vec4(colour * mix(vec3(0.3, 0.3, 0.42), vec3(1.0), seen), 1.0);
}
