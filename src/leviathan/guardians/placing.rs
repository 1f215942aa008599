//! Picks each relic's guardian, and spawns it with its organ's nerves.

use bevy::prelude::*;

use super::guardian::Guardian;
use super::nerves::Nerve;
use crate::action::ai::creature::Sleeping;
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::combat::attack_roll::Defence;
use crate::action::components::{InSite, Position};
use crate::action::site::Site;
use crate::content::{GuardianId, Rulebook};
use crate::leviathan::anatomy::Anatomy;
use crate::leviathan::placed_bequest::PlacedBequest;
use crate::leviathan::placing::ContentPlacer;
use crate::rules::{Dice, Seed};

/// How many tiles wider a guardian's circle is than that of other sleepers.
const EXTRA_WATCH_RADIUS: f32 = 2.0;

/// The fewest tiles between a door and its circle.
const DOOR_MARGIN: f32 = 4.0;
/// The least radius of its circle, in tiles, which keeps the relic out of reach from outside.
const LEAST_WATCH_RADIUS: f32 = 4.5;

/// Picks a guardian for each quest relic, with the id of its organ. The shade has the first, and none comes twice.
pub fn roll_guardians(
    anatomy: &Anatomy,
    bequest: &PlacedBequest,
    seed: &Seed,
    rulebook: &Rulebook,
) -> Vec<(GuardianId, usize)> {
    let mut dice = seed.dice("guardians");
    let mut unused: Vec<GuardianId> =
        rulebook.guardians.keys().copied().filter(|id| *id != GuardianId::SHADE).collect();
    let guardians = bequest.quest_relics().iter().enumerate().filter_map(|(rank, laid)| {
        if rank == 0 && bequest.haunting.shade.is_some() {
            return Some((GuardianId::SHADE, laid.organ));
        }
        let suits = |id: &GuardianId| rulebook.guardians[id].organs.contains(&anatomy.organs[laid.organ].kind);
        let best = unused.iter().map(suits).max()?;
        let fitting: Vec<usize> = (0..unused.len()).filter(|&index| suits(&unused[index]) == best).collect();
        Some((unused.remove(*dice.pick(&fitting)), laid.organ))
    });
    guardians.collect()
}

impl ContentPlacer<'_> {
    /// Spawns a guardian beside the relic at `relic`, and the nerves round them.
    pub fn spawn_guardian(&mut self, commands: &mut Commands, place: Entity, site: &Site, id: GuardianId, relic: Vec2) {
        let (rulebook, mut dice) = (self.rulebook, Dice::new(site.look.rotate_left(1)));
        let def = &rulebook.guardians[&id];
        let line = &rulebook.bestiary[&def.species];
        let near = |tiles: f32| Rect::from_center_half_size(relic, Vec2::splat(tiles));
        // It stands behind the relic, so as not to hide it.
        let gap = line.fighting.radius + 1.8;
        let post = site.find_open_spot_in(near(gap + 1.0), &mut dice, |at| {
            0.3 * (relic.y - at.y) - (at.distance(relic) - gap).abs() + site.clearance(at).min(3.0)
        });
        let spawn = CreatureSpawn { species: def.species, count: 1, place, at: post, is_stocked: true };
        let (group, members) = spawn.spawn_with_def(line, commands, site, &mut self.census, rulebook, &mut dice);
        commands.entity(members[0]).insert(Guardian::new(id, post));
        // In a tight organ its circle shrinks, so that nobody comes in by a door and is already inside it.
        let radius = (rulebook.play.sleep.radius + EXTRA_WATCH_RADIUS)
            .min(site.exit_distance(relic) - DOOR_MARGIN)
            .max(LEAST_WATCH_RADIUS);
        commands.entity(group).insert(Sleeping::at(place, relic, radius, !def.sleeps));

        // One that cannot be led anywhere has its nerves within their reach of it.
        let blast = rulebook.hazards[&rulebook.play.nerves.hazard_in(site.place)].radius;
        let wanted = if line.mv == 0 { blast } else { blast + line.fighting.radius + 1.5 };
        let mut taken = vec![relic];
        for _ in 0..rulebook.play.nerves.spouts {
            let at = site.find_open_spot_in(near(wanted + gap + 3.0), &mut dice, |at| {
                let apart = taken.iter().map(|other| other.distance(at)).fold(8.0, f32::min);
                2.5 * apart - 1.5 * (at.distance(post) - wanted).abs() + 6.0 * f32::from(site.can_see(post, at))
            });
            taken.push(at);
            commands.spawn((Nerve::default(), Defence(Nerve::DEFENCE), Position(at), InSite(place)));
        }
    }
}
