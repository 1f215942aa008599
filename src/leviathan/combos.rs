//! Notices when the general rules have met in a way that is worth a page in the codex. It changes nothing.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::ai::creature::Fleeing;
use crate::action::breath::SiteAir;
use crate::action::combat::statuses::Helpless;
use crate::action::components::{Body, InSite, Player};
use crate::action::elements::fire::Kindled;
use crate::action::health::Damage;
use crate::action::outcome::DamageSource;
use crate::action::sailor::Sailor;
use crate::content::AirQuality;

/// Two or more rules that together do more than their parts.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Combo {
    /// A flame lit oil.
    GreaseFire,
    /// A flame lit a web or a snare.
    FlashFire,
    /// One creature caught fire from another.
    Wildfire,
    /// A creature burned in good air.
    Bellows,
    /// A creature burned in a flooded organ.
    FireUnderWater,
    /// A fire that was not a torch lit gas.
    WalkingFuse,
    /// A fire that was not a torch lit yolk.
    Omelette,
    /// A flame cut short a keg's fuse.
    ShortFuse,
    /// A keg struck a nerve, a cache or the wall of the Gills.
    Demolition,
    /// A blow landed on a helpless creature.
    SittingDuck,
    /// A creature was thrown against a wall.
    HardLanding,
    /// A creature bled as it fled.
    BloodTrail,
    /// A creature drowned while it was held.
    WeightedNet,
    /// A creature was hurt by acid while it was held.
    AcidBath,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Combo>().add_observer(report_kindling).add_observer(report_damage);
}

/// Reports what a flame has lit.
fn report_kindling(kindled: On<Kindled>, mut combos: MessageWriter<Combo>) {
    combos.write(match *kindled {
        Kindled::Oil => Combo::GreaseFire,
        Kindled::Silk => Combo::FlashFire,
        Kindled::Neighbour => Combo::Wildfire,
        Kindled::Keg => Combo::ShortFuse,
        Kindled::Gas => Combo::WalkingFuse,
        Kindled::Yolk => Combo::Omelette,
    });
}

/// Reports damage in the player's site that came of two rules meeting.
fn report_damage(
    damage: On<Damage>,
    player: Single<&InSite, With<Player>>,
    victims: Query<(&InSite, Has<Body>, Has<Fleeing>), Without<Sailor>>,
    (helpless, sites): (Query<(), Helpless>, Query<&SiteAir>),
    mut combos: MessageWriter<Combo>,
) {
    let Some((inside, is_a_body, is_fleeing)) =
        victims.get(damage.entity).ok().filter(|(inside, ..)| inside == &*player)
    else {
        return;
    };
    let (is_held, air) = (helpless.contains(damage.entity), sites.get(inside.0).map(|air| air.0));
    combos.write(match damage.cause {
        DamageSource::BURNING if air == Ok(AirQuality::Good) => Combo::Bellows,
        DamageSource::BURNING if air == Ok(AirQuality::None) => Combo::FireUnderWater,
        DamageSource::KEG if !is_a_body => Combo::Demolition,
        DamageSource::HARPOON if is_held && damage.hit.is_some() => Combo::SittingDuck,
        DamageSource::SLAM => Combo::HardLanding,
        DamageSource::BLEEDING if is_fleeing => Combo::BloodTrail,
        DamageSource::DROWNED if is_held => Combo::WeightedNet,
        DamageSource::ACID if is_held => Combo::AcidBath,
        _ => return,
    });
}
