//! What the swimmers meet on the way up: bubbles to breathe from, and the beast, if it is following.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::alarm::level::{Alarm, is_fighting_back};
use super::messages::AlarmMessage;
use super::swim::{SWIM_HALF_WIDTH, Swimming, swim_up};
use crate::action::breath::Breath;
use crate::action::clock::Clock;
use crate::action::components::{GameplayRng, Player};
use crate::action::health::Damage;
use crate::action::outcome::DamageSource;
use crate::action::schedule::TickSet;
use crate::content::Rulebook;

/// A bubble is caught from within this many feet to either side.
pub const BUBBLE_REACH: f32 = 6.0;
/// A bite reaches this many feet to either side.
pub const BITE_REACH: f32 = 8.0;

/// The bubbles that hang above the cut wall, and the bite that is coming. It exists from the start of the swim.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ascent {
    /// Each bubble that is still above the swimmers, as feet across and feet deep. The deepest is last.
    pub bubbles: Vec<Vec2>,
    /// Where the beast will next bite, in feet across, and when.
    pub bite: Option<(f32, Clock)>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            release_bubbles.run_if(not(resource_exists::<Ascent>)),
            (catch_bubbles, bite_swimmers.run_if(is_fighting_back(Alarm::CONVULSIONS)))
                .chain()
                .run_if(resource_exists::<Ascent>),
        )
            .chain()
            .after(swim_up)
            .in_set(TickSet::Move),
    );
}

/// Strings bubbles between the swimmers and the surface, each a short way aside from the last.
fn release_bubbles(
    player: Single<&Swimming, With<Player>>,
    mut commands: Commands,
    mut luck: ResMut<GameplayRng>,
    rulebook: Res<Rulebook>,
) {
    let (spacing, most) = (rulebook.alarm.ascent.bubble_feet, SWIM_HALF_WIDTH - BUBBLE_REACH);
    let depths = (1..).map(|count| player.depth - count as f32 * spacing).take_while(|depth| *depth > 0.0);
    let mut bubbles: Vec<Vec2> =
        depths.map(|depth| Vec2::new(*luck.pick(&[-1.0, 1.0]) * luck.between(0.45, 1.0) * most, depth)).collect();
    bubbles.reverse();
    commands.insert_resource(Ascent { bubbles, bite: None });
}

/// Gives every swimmer the breath of a bubble that the player swims into.
fn catch_bubbles(
    player: Single<&Swimming, With<Player>>,
    mut swimmers: Query<&mut Breath, With<Swimming>>,
    (mut ascent, mut messages, rulebook): (ResMut<Ascent>, MessageWriter<AlarmMessage>, Res<Rulebook>),
) {
    if ascent
        .bubbles
        .pop_if(|bubble| bubble.y >= player.depth)
        .is_some_and(|bubble| (bubble.x - player.across).abs() < BUBBLE_REACH)
    {
        for mut breath in &mut swimmers {
            (breath.left, breath.is_drowning) =
                (breath.con.min(breath.left + rulebook.alarm.ascent.bubble_breath), false);
        }
        messages.write(AlarmMessage::BubbleCaught);
    }
}

/// Marks the beast's bite under the player every few seconds, and damages them if they are still there when it comes.
fn bite_swimmers(
    player: Single<(Entity, &Swimming), With<Player>>,
    mut commands: Commands,
    (mut ascent, mut luck, mut messages): (ResMut<Ascent>, ResMut<GameplayRng>, MessageWriter<AlarmMessage>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((player, swimming), rules) = (*player, rulebook.alarm.ascent);
    if let Some((across, _)) = ascent.bite.take_if(|(_, due)| *clock >= *due) {
        messages.write(AlarmMessage::Convulsed);
        if (across - swimming.across).abs() < BITE_REACH {
            commands.trigger(Damage::from_hazard(player, luck.roll(rules.damage), DamageSource::JAWS));
        }
    } else if ascent.bite.is_none() && clock.is_period_start(rules.every) {
        ascent.bite = Some((swimming.across, clock.after(rules.warning)));
        messages.write(AlarmMessage::BiteComing);
    }
}
