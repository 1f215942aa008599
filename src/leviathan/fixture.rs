//! A test fixture: a headless dive that tests set up and step, with loaded dice.

use bevy::ecs::component::Mutable;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

use super::dive::start_dive;
use super::features::cache::Cache;
use super::features::patch::FloorPatch;
use super::guardians::guardian::Guardian;
use super::guardians::nerves::Nerve;
use super::lesson_step::Lesson;
use super::messages::{DiveMessage, DiveMessages};
use super::placed_bequest::PlacedBequest;
use super::placing::ContentPlacer;
use super::sea::DiveParty;
use super::wandering::WanderersEnabled;
use super::{Anatomy, organs};
use crate::action::ai::creature::{Corpse, Creature, CreatureGroup, GroupMembers, Pursuit};
use crate::action::ai::morale::MoraleChecked;
use crate::action::ai::spawn::CreatureSpawn;
use crate::action::air_supply::AirPocket;
use crate::action::builds::perks::{AnswerPerkChoice, PerkChoice};
use crate::action::clock::{Clock, ROUND, TICK, seconds_to_ticks};
use crate::action::combat::experience::Experience;
use crate::action::components::{BodyCounter, Dormant, GameplayRng, InSite, Player, Position};
use crate::action::effect_events::AimEffect;
use crate::action::health::Health;
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::inventory::{CarriedBy, PlayerItems};
use crate::action::items::loot::Loot;
use crate::action::outcome::DiveOutcome;
use crate::action::sailor::Sailor;
use crate::action::site::{Door, Site};
use crate::content::{
    CreatureId, Effect, EffectAction, FeatureId, GuardianId, OrganKind, PerkId, Rulebook, SiteKind, TradeId,
};
use crate::rules::{Dice, Seed, despawn_all};

/// A headless app running one dive, with chainable helpers for tests.
pub struct TestDive(App);

impl TestDive {
    /// Starts this seed's dive under the default rules, with no other survivors.
    pub fn from_seed(seed: u64) -> Self {
        Self::with_rulebook(Rulebook::default(), seed)
    }

    /// Starts this seed's dive under the given rules, with no other survivors.
    pub fn with_rulebook(rulebook: Rulebook, seed: u64) -> Self {
        let mut app = App::new();
        app.insert_resource(rulebook).add_plugins(super::plugin);
        let seed = Seed::from(seed);
        start_dive(
            app.world_mut(),
            &seed,
            default(),
            DiveParty { survivors: Vec::new(), ..DiveParty::from_skipped_chase(&seed, Rulebook::standard()) },
        );
        // No choice of perks stops time, unless a test asks for one.
        app.world_mut().resource_mut::<Experience>().choices_made = 100;
        Self(app)
    }

    /// Starts in the middle of an opened-out organ whose effect is on, in a beast with nothing else in it.
    pub fn in_active_organ(organ: OrganKind) -> Self {
        let has_it = |seed: &u64| {
            Anatomy::roll(&Seed::from(*seed), Rulebook::standard()).organs.iter().any(|each| each.kind == organ)
        };
        let mut run = Self::from_seed((1..).find(has_it).unwrap());
        despawn_all::<Creature>(run.world());
        despawn_all::<Corpse>(run.world());
        despawn_all::<Loot>(run.world());
        run.world().remove_resource::<WanderersEnabled>();
        despawn_all::<CreatureGroup>(run.world());
        despawn_all::<Cache>(run.world());
        despawn_all::<FloorPatch>(run.world());
        despawn_all::<Nerve>(run.world());
        despawn_all::<AirPocket>(run.world());
        run.world().remove_resource::<Lesson>();
        let InSite(place) = run.go_to(organ).get();
        if !matches!(organ, OrganKind::Veins | OrganKind::Heart) {
            super::carving::open_out(&mut run.world().get_mut::<Site>(place).unwrap());
        }
        run
    }

    /// Like `in_active_organ`, but with the timed organ effects removed too.
    pub fn in_quiet_organ(organ: OrganKind) -> Self {
        let mut run = Self::in_active_organ(organ);
        run.remove_from_sites::<organs::TimedOrganEffects>();
        run
    }

    /// Removes a bundle from every site.
    fn remove_from_sites<B: Bundle>(&mut self) -> &mut Self {
        let sites: Vec<Entity> = self.world().query_filtered::<Entity, With<Site>>().iter(self.0.world()).collect();
        for site in sites {
            self.world().entity_mut(site).remove::<B>();
        }
        self
    }

    /// How many hit points the explorer is below the maximum.
    pub fn health_lost(&mut self) -> u32 {
        let health = self.get::<Health>();
        health.max - health.now
    }

    /// Whether any buffered dive message matches the predicate.
    pub fn has_message(&mut self, is_it: impl Fn(&DiveMessage) -> bool) -> bool {
        self.world().run_system_once(|mut messages: DiveMessages| messages.read()).unwrap().iter().any(is_it)
    }

    /// Puts loot straight into the explorer's inventory.
    pub fn give(&mut self, loot: Loot) -> &mut Self {
        let explorer = self.explorer();
        self.world().spawn((loot, CarriedBy(explorer)));
        self.world().flush();
        self
    }

    /// Changes the explorer's trade, and leaves their hit points and breath as they are.
    pub fn as_trade(&mut self, trade: &'static str) -> &mut Self {
        self.edit(|sailor: &mut Sailor| sailor.trade = TradeId(trade)).wait(TICK)
    }

    /// Gives the explorer a perk, as if they had chosen it.
    pub fn take_perk(&mut self, perk: PerkId) -> &mut Self {
        self.world().insert_resource(PerkChoice(vec![perk]));
        self.world().trigger(AnswerPerkChoice::Take(perk));
        self.world().flush();
        self
    }

    /// Has the explorer do something to the foes within `radius` of the point `range` tiles ahead.
    pub fn cause(&mut self, action: EffectAction, amount: f32, range: f32, radius: f32) -> &mut Self {
        let effect = Effect { on: default(), condition: None, action, amount, radius, range, once: false };
        let bearer = self.explorer();
        self.world().trigger(AimEffect { effect, bearer, subject: None });
        self.world().flush();
        self
    }

    /// Spawns a creature with 40 hit points that is awake, and keeps still for a minute.
    pub fn spawn_dummy(&mut self, species: &'static str, at: Vec2) -> Entity {
        let (dummy, later) =
            (self.spawn_creatures(CreatureId(species), 1, at)[0], self.world().resource::<Clock>().after(60.0));
        self.world()
            .entity_mut(dummy)
            .remove::<Dormant>()
            .insert((Pursuit { stalled_until: later, ..default() }, MoraleChecked));
        dummy
    }

    /// How many hit points a creature from `spawn_creatures` has lost.
    pub fn harm_to(&mut self, creature: Entity) -> u32 {
        40 - self.world().get::<Health>(creature).map_or(0, |health| health.now)
    }

    /// Calls `ask` on the explorer's inventory, and returns its result.
    pub fn query_items<T: 'static>(&mut self, ask: fn(&PlayerItems) -> T) -> T {
        self.world().run_system_once(move |items: PlayerItems| ask(&items)).unwrap()
    }

    /// Changes each piece of loot that is carried.
    pub fn edit_loot(&mut self, change: impl Fn(&mut Loot)) -> &mut Self {
        self.world()
            .query_filtered::<&mut Loot, With<CarriedBy>>()
            .iter_mut(self.world())
            .for_each(|mut loot| change(&mut loot));
        self
    }

    /// Spawns loot at the explorer's feet, and loots it.
    pub fn spawn_and_loot(&mut self, loot: Loot) -> &mut Self {
        let place = (self.get::<Position>(), self.get::<InSite>());
        self.world().spawn((loot, place));
        self.press(ActorAction::Loot).wait(2.05)
    }

    /// Spawns a sailor beside the explorer, waits for them to join the party, and returns them.
    pub fn recruit_crewmate(&mut self) -> Entity {
        let (rulebook, inside, at) = (Rulebook::standard(), self.get::<InSite>(), self.get::<Position>());
        let sailor = Sailor::roll(rulebook.play.crew.hit_points, rulebook, &mut Dice::new(5));
        let sailor = sailor.into_bundle(&mut self.world().resource_mut::<BodyCounter>(), rulebook);
        let sailor = self
            .world()
            .spawn((sailor, crate::action::components::Dormant, Position(at.0 - Vec2::X * 2.0), inside))
            .id();
        self.wait(0.05);
        sailor
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    /// The explorer's entity.
    pub fn explorer(&mut self) -> Entity {
        self.world().query_filtered::<Entity, With<Player>>().single(self.0.world()).unwrap()
    }

    /// A clone of one of this entity's components.
    pub fn component_of<C: Component + Clone>(&mut self, entity: Entity) -> C {
        self.world().get::<C>(entity).unwrap().clone()
    }

    /// A clone of one of the explorer's components.
    pub fn get<C: Component + Clone>(&mut self) -> C {
        let explorer = self.explorer();
        self.component_of(explorer)
    }

    /// Changes one of the explorer's components.
    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, change: impl FnOnce(&mut C)) -> &mut Self {
        let explorer = self.explorer();
        change(&mut self.world().get_mut::<C>(explorer).unwrap());
        self
    }

    /// How many entities have this component.
    pub fn count<C: Component>(&mut self) -> usize {
        self.world().query::<&C>().iter(self.0.world()).len()
    }

    /// The first entity that has this component.
    pub fn first_with<C: Component>(&mut self) -> Entity {
        self.world().query_filtered::<Entity, With<C>>().iter(self.0.world()).next().unwrap()
    }

    /// How the dive ended, if it has.
    pub fn outcome(&mut self) -> Option<DiveOutcome> {
        self.world().get_resource().copied()
    }

    /// The kind of organ that the explorer is in. Panics in a wreck.
    pub fn organ(&mut self) -> OrganKind {
        let inside = self.get::<InSite>();
        let SiteKind::Organ(kind) = self.component_of::<Site>(inside.0).place else { panic!("in a wreck") };
        kind
    }

    /// A clone of the site that the explorer is in.
    pub fn site(&mut self) -> Site {
        let inside = self.get::<InSite>();
        self.component_of(inside.0)
    }

    /// The door from the explorer's site to the first organ of this kind.
    pub fn door_to(&mut self, toward: OrganKind) -> Door {
        let id = self.world().resource::<Anatomy>().first_of_kind(toward);
        self.site().doors.into_iter().find(|door| door.to == id).unwrap()
    }

    /// Teleports the explorer to the middle of the first organ of this kind.
    pub fn go_to(&mut self, kind: OrganKind) -> &mut Self {
        let id = self.world().resource::<Anatomy>().first_of_kind(kind);
        let mut organs = self.world().query::<(Entity, &Site)>();
        let (organ, _) = organs.iter(self.world()).find(|(_, organ)| organ.id == id).unwrap();
        let explorer = self.explorer();
        self.world().entity_mut(explorer).insert((Position(Vec2::ZERO), InSite(organ)));
        self
    }

    /// Teleports the explorer to a position in the current site.
    pub fn stand_at(&mut self, at: Vec2) -> &mut Self {
        self.edit(|position: &mut Position| position.0 = at)
    }

    /// Puts the explorer at the door to this organ, walking into it.
    pub fn push_at_door(&mut self, toward: OrganKind) -> &mut Self {
        let door = self.door_to(toward);
        self.stand_at(door.arrival_point()).walk(-door.inward)
    }

    /// Spawns a group of creatures with 40 hit points each in the explorer's site, and returns them in order.
    pub fn spawn_creatures(&mut self, species: CreatureId, count: u32, at: Vec2) -> Vec<Entity> {
        let (site, InSite(place)) = (self.site(), self.get());
        let rulebook = self.world().resource::<Rulebook>().clone();
        let muster = CreatureSpawn { species, count, place, at, is_stocked: true };
        let group = self.world().resource_scope(|world, mut census: Mut<BodyCounter>| {
            muster.spawn(&mut world.commands(), &site, &mut census, &rulebook, &mut Dice::new(1))
        });
        self.world().flush();
        let members: Vec<Entity> = self.world().get::<GroupMembers>(group).unwrap().iter().collect();
        self.world().insert_batch(members.iter().map(|&member| (member, Health::full(40))));
        members
    }

    /// Spawns a feature in the explorer's site.
    pub fn spawn_feature(&mut self, id: &'static str, at: Vec2) -> &mut Self {
        self.place(|placer, commands, place, site| placer.spawn_feature(commands, place, site, FeatureId(id), at))
    }

    /// Spawns a quest relic in the explorer's site with this guardian, and returns the guardian.
    pub fn spawn_guarded_relic(&mut self, id: &'static str, at: Vec2) -> Entity {
        let (relic, inside) = (self.quest_relic(0), self.get::<InSite>());
        self.world().spawn((relic, Position(at), inside));
        self.place(|placer, commands, place, site| placer.spawn_guardian(commands, place, site, GuardianId(id), at))
            .first_with::<Guardian>()
    }

    /// One of the three quest relics, with its power spent so that it changes nothing else.
    pub fn quest_relic(&mut self, index: usize) -> Loot {
        let make = self.world().resource::<PlacedBequest>().relics[index].relic.make;
        Loot { is_spent: true, ..Loot::quest_relic(make, Rulebook::standard()) }
    }

    /// Calls `spawn` with a placer for the explorer's site.
    fn place(&mut self, spawn: impl FnOnce(&mut ContentPlacer, &mut Commands, Entity, &Site)) -> &mut Self {
        let (site, InSite(place)) = (self.site(), self.get());
        let (rulebook, thread) =
            (self.world().resource::<Rulebook>().clone(), self.world().resource::<PlacedBequest>().clone());
        let census = self.world().remove_resource().unwrap();
        let mut placer = ContentPlacer {
            rulebook: &rulebook,
            thread: &thread,
            dice: Dice::new(1),
            census,
            taken: Vec::new(),
            is_dead: false,
        };
        spawn(&mut placer, &mut self.world().commands(), place, &site);
        self.world().insert_resource(placer.census);
        self.world().flush();
        self
    }

    /// Fixes the next rolls of the gameplay RNG.
    pub fn load_dice(&mut self, faces: &[u32]) -> &mut Self {
        self.world().resource_mut::<GameplayRng>().force_faces(faces);
        self
    }

    /// Sets the explorer's movement input, which holds until changed.
    pub fn walk(&mut self, walk: Vec2) -> &mut Self {
        self.edit(|intent: &mut ActorInput| intent.walk = walk)
    }

    /// Presses one of the explorer's action inputs.
    pub fn press(&mut self, deed: ActorAction) -> &mut Self {
        self.edit(|intent: &mut ActorInput| intent.press(deed))
    }

    /// Runs `FixedUpdate` for this many seconds of game time.
    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..seconds_to_ticks(seconds) {
            self.world().run_schedule(FixedUpdate);
        }
        self
    }

    /// Runs `FixedUpdate` for this many rounds.
    pub fn wait_rounds(&mut self, rounds: u32) -> &mut Self {
        self.wait(rounds as f32 * ROUND)
    }
}
