//! The baseline benchmark: one tilemap that fills the window, and nothing else. `examples/floor.rs` builds it alone.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin).add_systems(Startup, spawn_blank_tilemap);
}

/// Spawns a camera, and a white tilemap that fills the window.
fn spawn_blank_tilemap(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    commands.spawn((Camera2d, Msaa::Off));
    let (map, size, tile_size) =
        (commands.spawn_empty().id(), TilemapSize::new(20, 12), TilemapTileSize::new(64.0, 64.0));
    let mut storage = TileStorage::empty(size);
    fill_tilemap(TileTextureIndex(0), size, TilemapId(map), &mut commands, &mut storage);
    let mut tile = Image::default();
    tile.resize(bevy::render::render_resource::Extent3d { width: 64, height: 64, ..default() });
    tile.data.iter_mut().for_each(|bytes| bytes.fill(u8::MAX));
    commands.entity(map).insert(TilemapBundle {
        size,
        storage,
        tile_size,
        grid_size: tile_size.into(),
        texture: TilemapTexture::Single(images.add(tile)),
        anchor: TilemapAnchor::Center,
        ..default()
    });
}
