//! Tests of terrain that is painted over several frames, as it is when the clock is real.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ecs_tilemap::prelude::TilemapTexture;

use super::player::TestPlayer;
use crate::game::burrow::playhead::{Playhead, jump_to_chapter_end};
use crate::game::render::terrain::TerrainLayer::{self, Flesh, Hollows, Rock, Sea, Sky};
use crate::game::{LaunchOptions, Screen};
use crate::save::FolderStorage;

fn pixels(player: &mut TestPlayer, wanted: TerrainLayer) -> Vec<u8> {
    let world = player.app.world_mut();
    let mut layers = world.query::<(&TerrainLayer, &TilemapTexture)>();
    let (_, texture) = layers.iter(world).find(|(layer, _)| **layer == wanted).unwrap();
    world.resource::<Assets<Image>>().get(texture.image_handles()[0]).unwrap().data.clone().unwrap()
}

/// Enters a screen, and holds a burrow at its fifth year.
fn enter(player: &mut TestPlayer, screen: Screen) {
    player.edit_resource(|next: &mut NextState<Screen>| next.set(screen));
    player.app.update();
    if screen == Screen::Burrow {
        jump_to_chapter_end(player.app.world_mut(), 17);
        player.edit_resource(|playhead: &mut Playhead| playhead.is_paused = true);
    }
}

#[test]
fn a_draft_ends_as_the_picture_that_is_painted_all_at_once() {
    for (screen, layers) in
        [(Screen::Burrow, &[Rock, Sky, Hollows][..]), (Screen::Sea, &[Sea]), (Screen::Leviathan, &[Flesh])]
    {
        let [mut at_once, mut gradual] = [(); 2].map(|()| TestPlayer::on_screen(Screen::Title));
        gradual.app.insert_resource(TimeUpdateStrategy::Automatic);
        enter(&mut at_once, screen);
        enter(&mut gradual, screen);
        at_once.wait(2);
        assert!(pixels(&mut gradual, layers[0]) != pixels(&mut at_once, layers[0]), "{screen:?} had no draft");
        for &layer in layers {
            let finished = pixels(&mut at_once, layer);
            let mut frames =
                std::iter::repeat_with(|| (gradual.app.update(), pixels(&mut gradual, layer)).1).take(1000);
            // Where two patches of hollows meet, the shading depends on which was painted first.
            let slack = if layer == Hollows { finished.len() / 1000 } else { 0 };
            let differences = |shown: &[u8]| shown.iter().zip(&finished).filter(|(a, b)| a != b).count();
            let is_finished = frames.any(|shown| differences(&shown) <= slack);
            assert!(is_finished, "{layer:?} differs in {} bytes", differences(&pixels(&mut gradual, layer)));
        }
    }
}

#[test]
fn a_burrow_that_is_played_again_keeps_its_finished_rock() {
    let mut player = TestPlayer::on_screen(Screen::Burrow);
    let finished = pixels(&mut player, Rock);
    player.app.insert_resource(TimeUpdateStrategy::Automatic);
    enter(&mut player, Screen::Burrow);
    assert!(pixels(&mut player, Rock) == finished);
}

#[test]
fn a_map_that_grows_on_screen_is_painted_as_it_is_when_it_is_continued() {
    let home = tempfile::tempdir().unwrap();
    let storage = Box::new(FolderStorage(home.path().into()));
    // Few burrows outgrow their map, and this is one.
    let mut grown = TestPlayer::new(LaunchOptions { storage, ..LaunchOptions::new(376.into(), Screen::Burrow) });
    let early = pixels(&mut grown, Rock).len();
    jump_to_chapter_end(grown.app.world_mut(), u32::MAX);
    grown.wait(2);
    let painted = [Rock, Hollows].map(|layer| (layer, pixels(&mut grown, layer)));
    assert!(pixels(&mut grown, Rock).len() > early);
    grown.quit();

    let mut continued = TestPlayer::continued(home.path());
    continued.wait(2);
    for (layer, painted) in painted {
        assert!(painted == pixels(&mut continued, layer), "{layer:?}");
    }
}
