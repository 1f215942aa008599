//! A dive's continuous sounds: the organ, the Heart, and the explorer's footsteps and pulse.

use bevy::prelude::*;
use pathfinding::directed::bfs::bfs;

use super::InView;
use super::current_site::Here;
use super::sounds::EARSHOT;
use crate::action::breath::Breath;
use crate::action::clock::{Clock, ROUND};
use crate::action::components::{Explorer, Position, Stride};
use crate::action::level::Site;
use crate::action::outcome::Outcome;
use crate::content::{Air, OrganKind, Place, Rulebook};
use crate::game::Frame;
use crate::game::sound::{self, Beat, Cue};
use crate::leviathan::organs::gills;
use crate::leviathan::organs::heart::{Pulse, Pulses, seconds_to_pulse};

pub(super) fn plugin(app: &mut App) {
    let underway = not(resource_exists::<Outcome>);
    let clear_the_ears = |mut air: ResMut<sound::Ambience>| air.muffling = 0.0;
    app.add_systems(
        Update,
        ((murmur, beat, breathe).run_if(underway), clear_the_ears.run_if(resource_added::<Outcome>))
            .in_set(InView)
            .in_set(Frame::Paint),
    );
}

/// Plays the site's recurring sound, the player's footsteps, and a warning before a flood or the Heart's pulse.
fn murmur(
    (stride, pulses): (Single<&Stride, With<Explorer>>, Pulses),
    mut commands: Commands,
    sites: Query<&Site>,
    (here, clock, rulebook, time): (Res<Here>, Res<Clock>, Res<Rulebook>, Res<Time>),
    (mut organ, mut feet, mut was_due): (Local<Beat>, Local<Beat>, Local<bool>),
) {
    let site = here.0.and_then(|site| sites.get(site).ok());
    if here.is_changed() {
        *organ = default();
    }
    if organ.falls(time.delta_secs(), 2.6) {
        let voice = match site.map(|site| site.place) {
            Some(Place::Organ(kind)) => Cue::of(kind),
            Some(Place::Wreck(_)) => Cue::new("wreck"),
            None => Cue::new("open_sea"),
        };
        commands.trigger(voice.from(Vec2::X * 0.5 * clock.seconds().sin()));
    }
    let Some(site) = site else { return };
    if stride.0.length() > 1.0 && feet.falls(time.delta_secs(), 0.31) {
        commands.trigger(Cue::new("step"));
    }
    let floods = site.is(OrganKind::Gills) && gills::is_about_to_flood(*clock, rulebook.play.organs.flood);
    let pulses = pulses.threaten(site.id) && seconds_to_pulse(*clock, &rulebook) < ROUND;
    if !std::mem::replace(&mut *was_due, floods || pulses) && *was_due {
        commands.trigger(Cue::new(if floods { "warn_flood" } else { "warn_pulse" }));
    }
}

/// The position in tiles of the door that leads to the nearest beating Heart, and how many doors away that is.
fn way_to_the_heart(from: &Site, sites: &[(&Site, bool)]) -> Option<(Vec2, usize)> {
    let site = |id: usize| sites.iter().find(|(site, _)| site.id == id).expect("a passage has two ends");
    let onward = |&id: &usize| site(id).0.doors.iter().filter(|door| door.is_passable).map(|door| door.to);
    let path = bfs(&from.id, onward, |&id| site(id).1)?;
    let door = path.get(1).and_then(|&next| from.doors.iter().find(|door| door.to == next && door.is_passable));
    Some((door.map_or(Vec2::ZERO, |door| door.at), path.len() - 1))
}

/// Plays the Heart's beat from the door toward it: higher when that door is above, and louder as the Heart nears.
fn beat(
    ears: Single<&Position, With<Explorer>>,
    mut commands: Commands,
    sites: Query<(&Site, Has<Pulse>)>,
    (here, time): (Res<Here>, Res<Time>),
    mut heart: Local<Beat>,
) {
    if heart.falls(time.delta_secs(), ROUND)
        && let Some((site, _)) = here.0.and_then(|site| sites.get(site).ok())
        && let Some((door, doors)) = way_to_the_heart(site, &sites.iter().collect::<Vec<_>>())
    {
        let (from, distance) = (((door - ears.0) / EARSHOT).clamp_length_max(1.0), door.distance(ears.0));
        let gain = 1.2 / (1.0 + 0.3 * doors as f32 + distance / 60.0);
        commands.trigger(Cue::new("heartbeat").from(from).gain(gain).rate(1.0 - 0.14 * from.y));
    }
}

/// Muffles the audio and quickens the player's pulse as held breath runs out, and plays a gasp on reaching air.
fn breathe(
    breath: Single<&Breath, With<Explorer>>,
    mut commands: Commands,
    (mut air, time): (ResMut<sound::Ambience>, Res<Time>),
    mut pulse: Local<Beat>,
) {
    let spent = 1.0 - breath.left as f32 / breath.con as f32;
    let muffling = if breath.air == Air::None { 0.5 + 0.5 * spent } else { 0.0 };
    if std::mem::replace(&mut air.muffling, muffling) > 0.7 && muffling == 0.0 {
        commands.trigger(Cue::new("gasp"));
    }
    if breath.air == Air::None && pulse.falls(time.delta_secs(), 1.05 - 0.68 * spent) {
        commands.trigger(Cue::new("pulse").gain(0.3 + 0.7 * spent).rate(0.9 + 0.45 * spent));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leviathan::{Anatomy, carving};
    use crate::rules::Seed;

    #[test]
    fn following_the_heartbeat_from_the_throat_leads_to_a_heart() {
        for seed in (0..10).map(Seed::from) {
            let sites = carving::carve(&Anatomy::roll(&seed, Rulebook::standard()), &seed);
            let beating: Vec<_> = sites.iter().map(|site| (site, site.is(OrganKind::Heart))).collect();
            let mut site = sites.iter().find(|site| site.is(OrganKind::Throat)).unwrap();
            for _ in 0..way_to_the_heart(site, &beating).unwrap().1 {
                let (heard, _) = way_to_the_heart(site, &beating).unwrap();
                site = &sites[site.doors.iter().find(|door| door.at == heard).unwrap().to];
            }
            assert!(site.is(OrganKind::Heart), "{seed}");
        }
    }
}
