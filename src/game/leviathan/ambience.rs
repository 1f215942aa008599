//! A dive's continuous sounds: the organ, the Heart, and the explorer's footsteps and pulse.

use bevy::prelude::*;
use pathfinding::directed::bfs::bfs;

use super::DiveViewSystems;
use super::current_site::CurrentSite;
use super::sounds::FULL_PAN_DISTANCE;
use crate::action::breath::Breath;
use crate::action::clock::{Clock, ROUND};
use crate::action::components::{Player, Position, Velocity};
use crate::action::outcome::DiveOutcome;
use crate::action::site::Site;
use crate::content::{AirQuality, OrganKind, Rulebook, SiteKind};
use crate::game::FrameSet;
use crate::game::audio::{self, PlaySound, RepeatTimer};
use crate::leviathan::organs::gills;
use crate::leviathan::organs::heart::{Pulse, PulseThreats, seconds_to_pulse};

pub(super) fn plugin(app: &mut App) {
    let underway = not(resource_exists::<DiveOutcome>);
    let clear_the_ears = |mut air: ResMut<audio::AudioMix>| air.muffling = 0.0;
    app.add_systems(
        Update,
        (
            (play_site_ambience, play_heartbeat, play_breath_sounds).run_if(underway),
            clear_the_ears.run_if(resource_added::<DiveOutcome>),
        )
            .in_set(DiveViewSystems)
            .in_set(FrameSet::Paint),
    );
}

/// Plays the site's recurring sound, the player's footsteps, and a warning before a flood or the Heart's pulse.
fn play_site_ambience(
    (stride, pulses): (Single<&Velocity, With<Player>>, PulseThreats),
    mut commands: Commands,
    sites: Query<&Site>,
    (here, clock, rulebook, time): (Res<CurrentSite>, Res<Clock>, Res<Rulebook>, Res<Time>),
    (mut organ, mut feet, mut was_due): (Local<RepeatTimer>, Local<RepeatTimer>, Local<bool>),
) {
    let site = here.0.and_then(|site| sites.get(site).ok());
    if here.is_changed() {
        *organ = default();
    }
    if organ.tick(time.delta_secs(), 2.6) {
        let voice = match site.map(|site| site.place) {
            Some(SiteKind::Organ(kind)) => PlaySound::named_after(kind),
            Some(SiteKind::Wreck(_)) => PlaySound::new("wreck"),
            None => PlaySound::new("open_sea"),
        };
        commands.trigger(voice.with_offset(Vec2::X * 0.5 * clock.seconds().sin()));
    }
    let Some(site) = site else { return };
    if stride.0.length() > 1.0 && feet.tick(time.delta_secs(), 0.31) {
        commands.trigger(PlaySound::new("step"));
    }
    let floods = site.is_organ(OrganKind::Gills) && gills::is_about_to_flood(*clock, rulebook.play.organs.flood);
    let pulses = pulses.is_dangerous(site.id) && seconds_to_pulse(*clock, &rulebook) < ROUND;
    if !std::mem::replace(&mut *was_due, floods || pulses) && *was_due {
        commands.trigger(PlaySound::new(if floods { "warn_flood" } else { "warn_pulse" }));
    }
}

/// The position in tiles of the door that leads to the nearest beating Heart, and how many doors away that is.
fn door_toward_heart(from: &Site, sites: &[(&Site, bool)]) -> Option<(Vec2, usize)> {
    let site = |id: usize| sites.iter().find(|(site, _)| site.id == id).expect("a passage has two ends");
    let onward = |&id: &usize| site(id).0.doors.iter().filter(|door| door.is_passable).map(|door| door.to);
    let path = bfs(&from.id, onward, |&id| site(id).1)?;
    let door = path.get(1).and_then(|&next| from.doors.iter().find(|door| door.to == next && door.is_passable));
    Some((door.map_or(Vec2::ZERO, |door| door.at), path.len() - 1))
}

/// Plays the Heart's beat from the door toward it: higher when that door is above, and louder as the Heart nears.
fn play_heartbeat(
    ears: Single<&Position, With<Player>>,
    mut commands: Commands,
    sites: Query<(&Site, Has<Pulse>)>,
    (here, time): (Res<CurrentSite>, Res<Time>),
    mut heart: Local<RepeatTimer>,
) {
    if heart.tick(time.delta_secs(), ROUND)
        && let Some((site, _)) = here.0.and_then(|site| sites.get(site).ok())
        && let Some((door, doors)) = door_toward_heart(site, &sites.iter().collect::<Vec<_>>())
    {
        let (from, distance) = (((door - ears.0) / FULL_PAN_DISTANCE).clamp_length_max(1.0), door.distance(ears.0));
        let gain = 1.2 / (1.0 + 0.3 * doors as f32 + distance / 60.0);
        commands.trigger(PlaySound::new("heartbeat").with_offset(from).with_gain(gain).with_rate(1.0 - 0.14 * from.y));
    }
}

/// Muffles the audio and quickens the player's pulse as held breath runs out, and plays a gasp on reaching air.
fn play_breath_sounds(
    breath: Single<&Breath, With<Player>>,
    mut commands: Commands,
    (mut air, time): (ResMut<audio::AudioMix>, Res<Time>),
    mut pulse: Local<RepeatTimer>,
) {
    let spent = 1.0 - breath.left as f32 / breath.con as f32;
    let muffling = if breath.air == AirQuality::None { 0.5 + 0.5 * spent } else { 0.0 };
    if std::mem::replace(&mut air.muffling, muffling) > 0.7 && muffling == 0.0 {
        commands.trigger(PlaySound::new("gasp"));
    }
    if breath.air == AirQuality::None && pulse.tick(time.delta_secs(), 1.05 - 0.68 * spent) {
        commands.trigger(PlaySound::new("pulse").with_gain(0.3 + 0.7 * spent).with_rate(0.9 + 0.45 * spent));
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
            let sites = carving::carve_sites(&Anatomy::roll(&seed, Rulebook::standard()), &seed);
            let beating: Vec<_> = sites.iter().map(|site| (site, site.is_organ(OrganKind::Heart))).collect();
            let mut site = sites.iter().find(|site| site.is_organ(OrganKind::Throat)).unwrap();
            for _ in 0..door_toward_heart(site, &beating).unwrap().1 {
                let (heard, _) = door_toward_heart(site, &beating).unwrap();
                site = &sites[site.doors.iter().find(|door| door.at == heard).unwrap().to];
            }
            assert!(site.is_organ(OrganKind::Heart), "{seed}");
        }
    }
}
