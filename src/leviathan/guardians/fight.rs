//! A guardian's fight: its stages, the help that it calls, its use of its organ, and its death.

use bevy::prelude::*;

use super::guardian::Guardian;
use super::nerves::shock_guardians;
use crate::action::clock::{Clock, ROUND};
use crate::action::combat::hazards::{FloorHazard, trigger_due_hazards};
use crate::action::components::{Body, Dormant, InSite, Player, Position, Velocity};
use crate::action::health::{Died, Health};
use crate::action::schedule::TickSet;
use crate::content::Rulebook;
use crate::leviathan::messages::{GuardianEvent, GuardianMessage};
use crate::leviathan::spawner::EncounterSpawner;
use crate::leviathan::trade::grant_reward;

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        run_guardian_stages.after(shock_guardians).before(trigger_due_hazards).in_set(TickSet::Suffer),
    )
    .add_observer(reward_guardian_kill);
}

/// Begins each stage that a guardian in the player's site has reached, and has it stir its organ when that is due.
fn run_guardian_stages(
    player: Single<(&Position, &Velocity, &InSite), With<Player>>,
    mut guardians: Query<(&mut Guardian, &Body, &Health, &Position, &InSite), Without<Dormant>>,
    mut spawner: EncounterSpawner,
    (mut messages, clock): (MessageWriter<GuardianMessage>, Res<Clock>),
) {
    let (target, velocity, &inside) = *player;
    let in_order = guardians.iter_mut().sort_by_key::<&Body, _>(|body| body.number);
    for (mut guardian, _, health, at, _) in in_order.filter(|(.., place)| **place == inside) {
        let stages = &spawner.rulebook.guardians[&guardian.id].stages;
        let next =
            stages.get(guardian.stages_begun).filter(|stage| health.now as f32 <= stage.below * health.max as f32);
        if let Some(summons) = next.map(|stage| stage.summons) {
            messages.write(GuardianMessage(guardian.id, GuardianEvent::Stage(guardian.stages_begun)));
            (guardian.stages_begun, guardian.next_stir) = (guardian.stages_begun + 1, clock.after(ROUND));
            summons.into_iter().for_each(|help| _ = spawner.spawn_near(help, inside.0, at.0, 5.0));
        } else if let Some(seconds) = stages[..guardian.stages_begun].last().and_then(|stage| stage.stirs)
            && *clock >= guardian.next_stir
            && let Ok((_, site)) = spawner.sites.get(inside.0)
        {
            guardian.next_stir = clock.after(seconds);
            let hazard =
                FloorHazard::from_id(spawner.rulebook.play.nerves.hazard_in(site.place), &spawner.rulebook, *clock);
            let ahead = site.push_out_of_walls(target.0 + velocity.0.clamp_length_max(6.0) * 0.3, 0.5);
            spawner.commands.spawn((hazard.sparing_natives(), Position(ahead), inside));
        }
    }
}

/// Gives the player a guardian's rewards if it dies in their site.
fn reward_guardian_kill(
    died: On<Died>,
    player: Single<&InSite, With<Player>>,
    mut commands: Commands,
    guardians: Query<(&Guardian, &InSite)>,
    (mut messages, rulebook): (MessageWriter<GuardianMessage>, Res<Rulebook>),
) {
    if let Ok((guardian, inside)) = guardians.get(died.entity)
        && inside == *player
    {
        messages.write(GuardianMessage(guardian.id, GuardianEvent::Slain));
        for &reward in &rulebook.guardians[&guardian.id].rewards {
            commands.run_system_cached_with(grant_reward, reward);
        }
    }
}
