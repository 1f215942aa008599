//! Adds each organ's pool and fixtures, as the source text describes them.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::action::site::{Door, Fixture, Site};
use crate::content::{DoorKind, FixtureKind, OrganKind, WreckKind};
use crate::leviathan::Anatomy;
use crate::leviathan::anatomy::RolledOrgan;
use crate::rules::Dice;
use crate::rules::geometry::{cell_of, centre_of, oval_distance, segment_distance};

/// The least open floor round a fixture, in tiles, so that none can wall anything off.
const FIXTURE_CLEARANCE: f32 = 2.2;

/// Adds the pool, fixtures and wreck that belong in this organ. `basin` is where its hollow has room for one.
pub fn furnish_organ(site: &mut Site, basin: Option<Rect>, organ: &RolledOrgan, anatomy: &Anatomy, dice: &mut Dice) {
    let earlier = &anatomy.organs[..organ.id];
    let wreck_id = anatomy.organs.len() + earlier.iter().filter(|each| each.contents.wreck.is_some()).count();
    let passage = anatomy.passages.len() + wreck_id;
    let mut room = OrganFurnisher { site, dice };
    let pool = basin.unwrap_or_default();
    if basin.is_some() && organ.kind != OrganKind::Bowels {
        room.add_pool(pool);
    }
    match organ.kind {
        OrganKind::Stomach => {
            if organ.contents.wreck.is_some() {
                room.place_fixture(
                    FixtureKind::Wreck(WreckKind::Ship),
                    pool.center() + Vec2::Y,
                    2.2,
                    Vec2::new(4.5, -0.9),
                );
                room.add_wreck_hatch(passage, wreck_id, 9.0);
            }
            room.place_ring(FixtureKind::Column, pool.inflate(1.0), 15, 0.8);
            room.scatter(FixtureKind::Stump, 3, 0.8);
        }
        OrganKind::Mouth => {
            room.place_ring(FixtureKind::Tooth, pool.inflate(1.0), 20, 1.0);
            room.scatter(FixtureKind::Tooth, 7, 1.1);
        }
        OrganKind::Throat => {
            let at = room.site.find_open_spot(room.dice, |at| room.site.clearance(at) + at.length().min(12.0));
            room.try_place_fixture(FixtureKind::Epiglottis, at, 2.2);
        }
        OrganKind::Bowels => {
            if organ.contents.wreck.is_some() {
                room.place_fixture(FixtureKind::Wreck(WreckKind::RuinedShip), pool.center(), 2.0, Vec2::new(4.0, -0.8));
                room.add_wreck_hatch(passage, wreck_id, 0.0);
            }
            // They take their turns, so that no two of a beast's first six are alike.
            match earlier.iter().filter(|each| each.kind == OrganKind::Bowels).count() % 6 {
                0 => room.scatter(FixtureKind::Polyp, 6, 0.9),
                1 => {
                    room.scatter(FixtureKind::Column, 7, 0.8);
                    room.scatter(FixtureKind::Stump, 6, 0.8);
                }
                2 => {
                    let at = room.site.find_open_spot(room.dice, |at| room.site.clearance(at));
                    let width = room.site.clearance(at) - 1.5;
                    room.add_pool(Rect::from_center_half_size(at, Vec2::new(1.0, 0.7) * width));
                    room.scatter(FixtureKind::Polyp, 3, 0.9);
                }
                3 => room.scatter(FixtureKind::Cask, 9, 0.9),
                4 => room.scatter(FixtureKind::Tooth, 9, 1.1),
                _ => room.scatter(FixtureKind::Polyp, 12, 0.9),
            }
        }
        OrganKind::EggCavity => {
            room.place_fixture(FixtureKind::Egg, pool.center(), 2.8, Vec2::ZERO);
            room.scatter(FixtureKind::Polyp, 4, 0.9);
        }
        OrganKind::AirBladder => room.scatter(FixtureKind::Tendon, 9, 0.8),
        OrganKind::Gills => room.scatter(FixtureKind::Raker, 5, 0.7),
        OrganKind::Lungs => room.scatter(FixtureKind::Bulb, 4, 1.4),
        OrganKind::Heart => room.place_fixture(FixtureKind::Heart, Vec2::ZERO, 3.0, Vec2::ZERO),
        OrganKind::Veins => {}
    }
}

/// Adds a fixture to a site, and makes the tiles under it solid.
pub fn add_fixture(site: &mut Site, fixture: Fixture) {
    site.tiles.edit(site.tiles.bounds(), |at, tile| tile.solid = tile.solid.max(-fixture.distance(centre_of(at))));
    site.fixtures.push(fixture);
}

/// Adds pools and fixtures to one organ's site.
struct OrganFurnisher<'a> {
    site: &'a mut Site,
    dice: &'a mut Dice,
}

impl OrganFurnisher<'_> {
    /// Makes an oval pool with a wavy shore that fills `area`.
    fn add_pool(&mut self, area: Rect) {
        let phase = self.dice.between(0.0, TAU);
        self.site.pool = Some(area);
        self.site.tiles.edit(self.site.tiles.bounds(), |at, tile| {
            let point = centre_of(at);
            let lapping =
                0.45 * ops::sin(point.x * 0.45 + phase) + 0.35 * ops::sin(point.y * 0.6 + point.x * 0.2 - phase);
            tile.pool = oval_distance(point, area, 0.3) + lapping;
        });
    }

    /// Adds a fixture at `at`, without checking that it fits.
    fn place_fixture(&mut self, kind: FixtureKind, at: Vec2, radius: f32, half_length: Vec2) {
        add_fixture(self.site, Fixture { kind, at, radius, half_length });
    }

    /// Adds a door in the near side of the wreck just placed, with a dry path to it `causeway` tiles long.
    fn add_wreck_hatch(&mut self, passage: usize, to: usize, causeway: f32) {
        let hull = self.site.fixtures[self.site.fixtures.len() - 1];
        let at = hull.at + Vec2::Y * hull.radius;
        let shore = at + Vec2::Y * causeway;
        self.site.tiles.edit(self.site.tiles.bounds(), |cell, tile| {
            tile.pool = tile.pool.max(1.8 - segment_distance(centre_of(cell), at, shore));
        });
        let kind = DoorKind::Hatch;
        let approach = vec![at];
        self.site.doors.push(Door {
            passage,
            to,
            kind,
            is_passable: true,
            is_one_way: false,
            at,
            inward: Vec2::Y,
            approach,
        });
    }

    /// Adds a round fixture if it is clear of walls, exits and the pool, and returns whether it was.
    fn try_place_fixture(&mut self, kind: FixtureKind, near: Vec2, radius: f32) -> bool {
        // On a tile's centre, the tiles hold its true radius.
        let at = centre_of(cell_of(near));
        let site = &self.site;
        let fits = site.clearance(at) >= radius + FIXTURE_CLEARANCE
            && site.exit_distance(at) > radius + 5.0
            && site.shore_distance(at) > 0.3
            && at.length() > radius + 2.0;
        if fits {
            self.place_fixture(kind, at, radius, Vec2::ZERO);
        }
        fits
    }

    /// Tries to place `count` fixtures round the oval that fills `area`.
    fn place_ring(&mut self, kind: FixtureKind, area: Rect, count: u32, radius: f32) {
        for index in 0..count {
            let bearing = (index as f32 + self.dice.between(0.3, 0.7)) / count as f32 * TAU;
            let at = area.center() + Vec2::from_angle(bearing) * area.half_size();
            // Tall columns on the near shore would hide the lake.
            let hides_the_lake = kind == FixtureKind::Column && at.y > area.center().y + 0.7 * area.half_size().y;
            self.try_place_fixture(if hides_the_lake { FixtureKind::Stump } else { kind }, at, radius);
        }
    }

    /// Places up to `count` fixtures at random clear spots.
    fn scatter(&mut self, kind: FixtureKind, mut count: u32, radius: f32) {
        let half = self.site.room.half_size();
        for _ in 0..120 {
            let at = half * Vec2::new(self.dice.between(-1.0, 1.0), self.dice.between(-1.0, 1.0));
            if count > 0 && self.try_place_fixture(kind, at, radius) {
                count -= 1;
            }
        }
    }
}
