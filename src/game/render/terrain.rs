//! Terrain as tilemap layers, whose tiles are cut from one painted canvas.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::{FrameBudget, ProgressiveCanvas, art_to_translation, depth, stage_image};
use crate::art::Canvas;
use crate::game::FrameSet;
use crate::game::screen::ScreenScoped;
use crate::rules::geometry::cells;

/// Pixels along a side of a tile.
const TILE_SIZE: i32 = 64;

/// Pixels by which a tilemap is moved. Its shader shifts samples within half a pixel of a tile's edge, and a sample at
/// exactly that distance would sometimes take its neighbour's colour.
const SEAM_NUDGE: f32 = 0.125;

/// A tilemap layer of the terrain. The variants are in order from back to front.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerrainLayer {
    Rock,
    Sky,
    Hollows,
    Flesh,
    Sea,
}

/// The tileset image of each terrain layer. They are reused, since the tilemap's renderer never frees one.
#[derive(Resource)]
struct Tilesets([Handle<Image>; 5]);

/// The picture of a layer that is still being painted.
#[derive(Component)]
struct Draft(ProgressiveCanvas);

pub(super) fn plugin(app: &mut App) {
    let images = app.world().resource::<Assets<Image>>();
    let tilesets = Tilesets(std::array::from_fn(|_| images.reserve_handle()));
    app.add_plugins(TilemapPlugin).insert_resource(tilesets).add_systems(Update, refine_drafts.in_set(FrameSet::Paint));
}

/// Goes on painting each layer that is a draft, and shows it when it is finished.
fn refine_drafts(
    mut terrain: TerrainTilemaps,
    mut drafts: Query<(Entity, &TerrainLayer, &mut Draft)>,
    budget: Res<FrameBudget>,
) {
    for (entity, &layer, mut draft) in &mut drafts {
        if draft.0.refine(&budget) {
            terrain.repaint(layer, &draft.0.canvas);
        }
        if draft.0.is_finished() {
            terrain.commands.entity(entity).remove::<Draft>();
        }
    }
}

/// The smallest bounds of whole tiles that hold `area`.
pub fn round_out_to_tiles(area: Rect) -> IRect {
    let tile = TILE_SIZE as f32;
    IRect::from_corners(
        (area.min / tile).floor().as_ivec2() * TILE_SIZE,
        (area.max / tile).ceil().as_ivec2() * TILE_SIZE,
    )
}

/// Spawns, repaints and despawns the terrain's tilemap layers.
#[derive(SystemParam)]
pub struct TerrainTilemaps<'w, 's> {
    commands: Commands<'w, 's>,
    laid: Query<'w, 's, (Entity, &'static TerrainLayer)>,
    tilesets: Res<'w, Tilesets>,
    pub images: ResMut<'w, Assets<Image>>,
}

impl TerrainTilemaps<'_, '_> {
    /// Replaces a spawned layer's image with a canvas of the same bounds.
    pub fn repaint(&mut self, layer: TerrainLayer, canvas: &Canvas) {
        self.images.insert(&self.tilesets.0[layer as usize], stage_image(canvas)).expect("the handle is held");
    }

    /// Despawns a layer's tilemap, if it has one.
    pub fn despawn_layer(&mut self, layer: TerrainLayer) {
        for (entity, _) in self.laid.iter().filter(|(_, laid)| **laid == layer) {
            self.commands.entity(entity).despawn();
        }
    }

    /// Spawns a canvas as a layer's tilemap with the standard material, in place of whatever the layer had.
    pub fn spawn_layer(&mut self, layer: TerrainLayer, canvas: &Canvas) {
        self.spawn_layer_with::<StandardTilemapMaterial>(layer, canvas, default());
    }

    /// As `spawn_layer`, for a picture that finishes itself over the next frames.
    pub fn spawn_progressive_layer(&mut self, layer: TerrainLayer, picture: ProgressiveCanvas) {
        let map = self.spawn_layer_with::<StandardTilemapMaterial>(layer, &picture.canvas, default());
        self.commands.entity(map).insert(Draft(picture));
    }

    /// Spawns a canvas of whole tiles as a layer's tilemap with this material, in place of whatever the layer had.
    pub fn spawn_layer_with<M: MaterialTilemap + Default>(
        &mut self,
        layer: TerrainLayer,
        canvas: &Canvas,
        material: Handle<M>,
    ) -> Entity {
        self.despawn_layer(layer);
        self.repaint(layer, canvas);
        let tiles = canvas.bounds().size() / TILE_SIZE;
        let size = TilemapSize::from(tiles.as_uvec2());
        let map = self.commands.spawn((layer, ScreenScoped)).id();
        let mut storage = TileStorage::empty(size);
        for (index, tile) in (0..).zip(cells(IRect::from_corners(IVec2::ZERO, tiles))) {
            let position = TilePos::new(tile.x as u32, (tiles.y - 1 - tile.y) as u32);
            let tile = TileBundle {
                position,
                tilemap_id: TilemapId(map),
                texture_index: TileTextureIndex(index),
                ..default()
            };
            storage.set(&position, self.commands.spawn((tile, ChildOf(map))).id());
        }
        let tile_size = TilemapTileSize::from(Vec2::splat(TILE_SIZE as f32));
        self.commands.entity(map).insert(MaterialTilemapBundle {
            size,
            storage,
            tile_size,
            grid_size: tile_size.into(),
            texture: TilemapTexture::Single(self.tilesets.0[layer as usize].clone()),
            anchor: TilemapAnchor::TopLeft,
            transform: Transform::from_translation(art_to_translation(
                canvas.bounds().min.as_vec2() - SEAM_NUDGE,
                depth::TERRAIN + layer as u8 as f32,
            )),
            material: material.into(),
            ..default()
        });
        map
    }
}
