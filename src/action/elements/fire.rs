//! Fire. Any flame lights the oil, silk, powder and bodies that it touches, and none burns without air.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::action::ai::creature::Creature;
use crate::action::air_supply::{AirPocket, DeepWater};
use crate::action::breath::SiteAir;
use crate::action::clock::Clock;
use crate::action::combat::hazards::FloorHazard;
use crate::action::combat::spills::{Expires, Spill, SpillKind};
use crate::action::combat::statuses::{Burning, Snared};
use crate::action::components::{Body, Dodge, Dormant, InSite, Player, Position};
use crate::action::effect_events::RunEffect;
use crate::action::health::Damage;
use crate::action::items::torches::{ThrownTorch, Torch};
use crate::action::outcome::DamageSource;
use crate::action::schedule::TickSet;
use crate::action::stats::Stats;
use crate::content::{AirQuality, AttackStyle, EffectAction, Rulebook, Stat};

/// How near to a burning body's edge, or to a torch on the floor, something must be to catch, in tiles.
const SPARK_TILES: f32 = 0.9;

/// Seconds for which a lit web burns.
const WEB_BURNS: f32 = 1.0;

/// Something that is alight, as a circle of floor.
#[derive(Clone, Copy)]
pub struct Flame {
    pub site: Entity,
    pub at: Vec2,
    pub radius: f32,
    /// The body that is burning, if it is one.
    pub body: Option<Entity>,
}

impl Flame {
    /// Whether it reaches a circle in a site.
    pub fn touches(&self, inside: &InSite, at: Vec2, radius: f32) -> bool {
        self.site == inside.0 && self.at.distance(at) < self.radius + radius
    }
}

/// The burning bodies, the fires on the floor and the kegs that go off in this tick. It is not saved.
#[derive(Resource, Default, Deref)]
pub struct Flames(Vec<Flame>);

/// Triggered when a flame lights something.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Kindled {
    Oil,
    Silk,
    Keg,
    /// One body has caught fire from another.
    Neighbour,
    /// Gas has been lit by something other than a torch.
    Gas,
    /// Yolk has been lit by something other than a torch.
    Yolk,
}

/// System parameter that tells where fire can burn.
#[derive(SystemParam)]
pub struct FireAir<'w, 's> {
    sites: Query<'w, 's, &'static SiteAir>,
    pockets: Query<'w, 's, (&'static AirPocket, &'static Position, &'static InSite)>,
    waters: Query<'w, 's, (&'static DeepWater, &'static Position, &'static InSite)>,
    players: Query<'w, 's, &'static Stats, With<Player>>,
}

impl FireAir<'_, '_> {
    /// The air that a fire has at a point. Greek fire brings its own.
    pub fn at(&self, inside: &InSite, at: Vec2) -> AirQuality {
        let is_sunk =
            self.waters.iter().any(|(water, centre, place)| place == inside && centre.distance(at) < water.radius);
        let is_in_a_pocket = || {
            self.pockets.iter().any(|(pocket, centre, place)| place == inside && centre.distance(at) < pocket.radius)
        };
        match self.sites.get(inside.0).map_or(AirQuality::None, |air| air.0) {
            air @ (AirQuality::Good | AirQuality::Thin) if !is_sunk => air,
            _ if !is_sunk && is_in_a_pocket() || self.players.iter().any(|stats| stats.has(Stat::GreekFire)) => {
                AirQuality::Thin
            }
            _ => AirQuality::None,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Flames>()
        .add_systems(
            FixedUpdate,
            (douse_without_air, collect_flames, light_the_floor, light_bodies, burn_bodies)
                .chain()
                .in_set(TickSet::Burn),
        )
        .add_observer(ignite_body);
}

/// Sets a body alight, if it can burn where it is.
fn ignite_body(
    effect: On<RunEffect>,
    mut commands: Commands,
    bodies: Query<(&Position, &InSite, &Stats, Option<&Burning>)>,
    (air, clock): (FireAir, Res<Clock>),
) {
    if effect.action == EffectAction::Ignite
        && let Ok((at, inside, stats, burning)) = bodies.get(effect.target)
        && stats.has(Stat::FireTaken)
        && air.at(inside, at.0) != AirQuality::None
    {
        commands
            .entity(effect.target)
            .try_insert(Burning(clock.after(effect.amount).max(burning.map_or(*clock, |it| it.0))));
    }
}

/// Puts out the bodies and the floor where there is no air.
fn douse_without_air(
    mut commands: Commands,
    bodies: Query<(Entity, &Position, Option<&InSite>), With<Burning>>,
    spills: Query<(Entity, &Spill, &Position, &InSite)>,
    air: FireAir,
) {
    for (body, ..) in
        bodies.iter().filter(|(_, at, inside)| inside.is_none_or(|inside| air.at(inside, at.0) == AirQuality::None))
    {
        commands.entity(body).remove::<Burning>();
    }
    for (fire, ..) in spills
        .iter()
        .filter(|(_, spill, at, inside)| spill.kind == SpillKind::Fire && air.at(inside, at.0) == AirQuality::None)
    {
        commands.entity(fire).despawn();
    }
}

/// Lists this tick's [`Flames`].
fn collect_flames(
    mut flames: ResMut<Flames>,
    bodies: Query<(Entity, &Body, &Position, &InSite), With<Burning>>,
    (spills, hazards): (Query<(&Spill, &Position, &InSite)>, Query<(&FloorHazard, &Position, &InSite)>),
    clock: Res<Clock>,
) {
    let flame = |at: &Position, inside: &InSite, radius: f32, body: Option<Entity>| Flame {
        site: inside.0,
        at: at.0,
        radius,
        body,
    };
    let bodies =
        bodies.iter().map(|(entity, body, at, inside)| flame(at, inside, body.radius + SPARK_TILES, Some(entity)));
    let fires = spills
        .iter()
        .filter(|(spill, ..)| spill.kind == SpillKind::Fire)
        .map(|(spill, at, inside)| flame(at, inside, spill.radius, None));
    let blasts = hazards
        .iter()
        .filter(|(hazard, ..)| hazard.traits.blasts && *clock >= hazard.due_at())
        .map(|(hazard, at, inside)| flame(at, inside, hazard.rules.radius, None));
    flames.0 = bodies.chain(fires).chain(blasts).collect();
}

/// Turns oil and webs into fire where a flame or a dropped torch touches them, and cuts short a keg's fuse.
fn light_the_floor(
    mut commands: Commands,
    mut spills: Query<(&mut Spill, &mut Expires, &Position, &InSite)>,
    mut hazards: Query<(&mut FloorHazard, &Position, &InSite)>,
    torches: Query<(&Torch, &Position, &InSite), Without<ThrownTorch>>,
    (flames, air, clock, rulebook): (Res<Flames>, FireAir, Res<Clock>, Res<Rulebook>),
) {
    let is_touched = |inside: &InSite, at: Vec2, radius: f32| {
        flames.iter().any(|flame| flame.touches(inside, at, radius))
            || torches.iter().any(|(torch, there, place)| {
                torch.is_lit && place == inside && there.distance(at) < radius + SPARK_TILES
            })
    };
    for (mut spill, mut expires, at, inside) in &mut spills {
        if spill.kind != SpillKind::Fire
            && is_touched(inside, at.0, spill.radius)
            && air.at(inside, at.0) != AirQuality::None
        {
            let (seconds, kindled) = if spill.kind == SpillKind::Oil {
                (rulebook.play.elements.oil_burns, Kindled::Oil)
            } else {
                (WEB_BURNS, Kindled::Silk)
            };
            (spill.kind, expires.0) = (SpillKind::Fire, clock.after(seconds));
            commands.trigger(kindled);
        }
    }
    // A keg still gives a moment's warning.
    for (mut keg, at, inside) in hazards.iter_mut().filter(|(hazard, ..)| hazard.traits.blasts) {
        let soon = clock.since(keg.began) + keg.rules.warning / 3.0;
        if clock.since(keg.began) < keg.rules.warning / 2.0
            && keg.rules.warning >= rulebook.play.elements.fuse
            && is_touched(inside, at.0, 0.5)
        {
            keg.rules.warning = soon;
            commands.trigger(Kindled::Keg);
        }
    }
}

/// Sets alight each body that another's flame touches, unless it is dodging.
/// One that catches from a neighbour burns no longer than the neighbour does, so that a crowd's fire ends.
fn light_bodies(
    mut commands: Commands,
    bodies: Query<
        (Entity, &Body, &Position, &InSite, &Stats, Option<&Dodge>, Option<&Creature>),
        (Without<Burning>, Or<(With<Creature>, Without<Dormant>)>),
    >,
    burning: Query<&Burning>,
    (flames, clock, rulebook): (Res<Flames>, Res<Clock>, Res<Rulebook>),
) {
    for (entity, body, at, inside, stats, dodge, creature) in bodies.iter().filter(|_| !flames.is_empty()) {
        let is_safe = !stats.has(Stat::FireTaken)
            || dodge.is_some_and(|dodge| dodge.is_underway(*clock))
            || creature.is_some_and(|it| it.fighting.style == AttackStyle::None);
        // A sailor can fight a burning foe at arm's length, and catches only from the floor.
        let touching = || {
            flames.iter().filter(|flame| {
                !is_safe
                    && (creature.is_some() || flame.body.is_none())
                    && flame.touches(inside, at.0, if creature.is_some() { body.radius } else { 0.0 })
            })
        };
        let lasts = |flame: &Flame| {
            flame
                .body
                .and_then(|other| burning.get(other).ok())
                .map_or(rulebook.play.elements.catches_for, |other| other.0.since(*clock))
        };
        if let Some(seconds) = touching().map(lasts).reduce(f32::max).filter(|seconds| *seconds > 0.5) {
            commands.trigger(RunEffect::on(entity, EffectAction::Ignite, seconds));
            if touching().all(|flame| flame.body.is_some()) {
                commands.trigger(Kindled::Neighbour);
            }
        }
    }
}

/// Burns away the silk on each burning body, and damages it once a second. Good air doubles that.
fn burn_bodies(
    mut commands: Commands,
    bodies: Query<(Entity, &Body, &Position, &InSite, Has<Snared>), With<Burning>>,
    (air, clock, rulebook): (FireAir, Res<Clock>, Res<Rulebook>),
) {
    let rules = rulebook.play.elements;
    for (entity, _, at, inside, is_snared) in bodies.iter().sort_by_key::<&Body, _>(|body| body.number) {
        if is_snared {
            commands.entity(entity).try_remove::<Snared>();
            commands.trigger(Kindled::Silk);
            commands.trigger(Damage::from_hazard(entity, rules.silk_flash, DamageSource::BURNING));
        } else if clock.is_period_start(1.0) {
            let amount = rules.burn * if air.at(inside, at.0) == AirQuality::Good { 2 } else { 1 };
            commands.trigger(Damage::from_hazard(entity, amount, DamageSource::BURNING));
        }
    }
}
