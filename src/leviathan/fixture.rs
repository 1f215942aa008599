//! A run set up by hand, with loaded dice.

use bevy::ecs::component::Mutable;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

use super::dive::dive;
use super::messages::{DiveMessage, DiveMessages};
use super::sea::Boarding;
use super::wandering::Wandering;
use super::{Anatomy, organs};
use crate::action::ai::creature::{Corpse, Creature, Members};
use crate::action::ai::spawn::Muster;
use crate::action::clock::{ROUND, ticks};
use crate::action::components::{Census, Explorer, Inside, Luck, Position};
use crate::action::health::Health;
use crate::action::input::{Deed, Intent};
use crate::action::items::inventory::{CarriedBy, PlayerItems};
use crate::action::items::loot::Loot;
use crate::action::level::{Door, Site};
use crate::action::outcome::Outcome;
use crate::action::sailor::Sailor;
use crate::content::{OrganKind, Place, Rulebook, Species};
use crate::rules::{Dice, Seed, despawn_all};

pub struct Run(App);

impl Run {
    pub fn of_seed(seed: u64) -> Self {
        Self::under(Rulebook::default(), seed)
    }

    pub fn under(rulebook: Rulebook, seed: u64) -> Self {
        let mut app = App::new();
        app.insert_resource(rulebook).add_plugins(super::plugin);
        let seed = Seed::from(seed);
        dive(
            app.world_mut(),
            &seed,
            default(),
            Boarding { survivors: Vec::new(), ..Boarding::skipping(&seed, Rulebook::standard()) },
        );
        Self(app)
    }

    /// In the middle of an organ that has its effect, in a beast with no creatures, wanderers or loot.
    pub fn in_lively(organ: OrganKind) -> Self {
        let has_it = |seed: &u64| {
            Anatomy::roll(&Seed::from(*seed), Rulebook::standard()).organs.iter().any(|each| each.kind == organ)
        };
        let mut run = Self::of_seed((1..).find(has_it).unwrap());
        despawn_all::<Creature>(run.world());
        despawn_all::<Corpse>(run.world());
        despawn_all::<Loot>(run.world());
        run.world().remove_resource::<Wandering>();
        run.strip::<super::stirring::Restless>().go_to(organ);
        run
    }

    /// The same, with nothing going off by itself.
    pub fn in_empty(organ: OrganKind) -> Self {
        let mut run = Self::in_lively(organ);
        run.strip::<organs::Effects>();
        run
    }

    fn strip<B: Bundle>(&mut self) -> &mut Self {
        let sites: Vec<Entity> = self.world().query_filtered::<Entity, With<Site>>().iter(self.0.world()).collect();
        for site in sites {
            self.world().entity_mut(site).remove::<B>();
        }
        self
    }

    /// Hit points that the explorer is down.
    pub fn lost(&mut self) -> u32 {
        let health = self.get::<Health>();
        health.max - health.now
    }

    pub fn has_heard(&mut self, is_it: impl Fn(&DiveMessage) -> bool) -> bool {
        self.world().run_system_once(|mut messages: DiveMessages| messages.read()).unwrap().iter().any(is_it)
    }

    /// Puts loot straight into the explorer's inventory.
    pub fn give(&mut self, loot: Loot) -> &mut Self {
        let explorer = self.explorer();
        self.world().spawn((loot, CarriedBy(explorer)));
        self.world().flush();
        self
    }

    /// Asks something of what the explorer carries.
    pub fn items<T: 'static>(&mut self, ask: fn(&PlayerItems) -> T) -> T {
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

    /// Lays loot at the explorer's feet, and loots it.
    pub fn take(&mut self, loot: Loot) -> &mut Self {
        let place = (self.get::<Position>(), self.get::<Inside>());
        self.world().spawn((loot, place));
        self.press(Deed::Loot).wait(2.05)
    }

    /// Puts a castaway beside the explorer, to be found.
    pub fn find_crew(&mut self) -> Entity {
        let (rulebook, inside, at) = (Rulebook::standard(), self.get::<Inside>(), self.get::<Position>());
        let sailor = Sailor::roll(rulebook.play.crew.hit_points, rulebook, &mut Dice::new(5));
        let sailor = sailor.embodied(&mut self.world().resource_mut::<Census>(), rulebook);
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

    pub fn explorer(&mut self) -> Entity {
        self.world().query_filtered::<Entity, With<Explorer>>().single(self.0.world()).unwrap()
    }

    pub fn of<C: Component + Clone>(&mut self, entity: Entity) -> C {
        self.world().get::<C>(entity).unwrap().clone()
    }

    /// One of the explorer's components.
    pub fn get<C: Component + Clone>(&mut self) -> C {
        let explorer = self.explorer();
        self.of(explorer)
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, change: impl FnOnce(&mut C)) -> &mut Self {
        let explorer = self.explorer();
        change(&mut self.world().get_mut::<C>(explorer).unwrap());
        self
    }

    pub fn count<C: Component>(&mut self) -> usize {
        self.world().query::<&C>().iter(self.0.world()).len()
    }

    pub fn first<C: Component>(&mut self) -> Entity {
        self.world().query_filtered::<Entity, With<C>>().iter(self.0.world()).next().unwrap()
    }

    pub fn outcome(&mut self) -> Option<Outcome> {
        self.world().get_resource().copied()
    }

    pub fn organ(&mut self) -> OrganKind {
        let inside = self.get::<Inside>();
        let Place::Organ(kind) = self.of::<Site>(inside.0).place else { panic!("in a wreck") };
        kind
    }

    pub fn site(&mut self) -> Site {
        let inside = self.get::<Inside>();
        self.of(inside.0)
    }

    pub fn door(&mut self, toward: OrganKind) -> Door {
        let id = self.world().resource::<Anatomy>().first(toward);
        self.site().doors.into_iter().find(|door| door.to == id).unwrap()
    }

    pub fn go_to(&mut self, kind: OrganKind) -> &mut Self {
        let id = self.world().resource::<Anatomy>().first(kind);
        let mut organs = self.world().query::<(Entity, &Site)>();
        let (organ, _) = organs.iter(self.world()).find(|(_, organ)| organ.id == id).unwrap();
        let explorer = self.explorer();
        self.world().entity_mut(explorer).insert((Position(Vec2::ZERO), Inside(organ)));
        self
    }

    pub fn stand_at(&mut self, at: Vec2) -> &mut Self {
        self.edit(|position: &mut Position| position.0 = at)
    }

    pub fn push_at_door(&mut self, toward: OrganKind) -> &mut Self {
        let door = self.door(toward);
        self.stand_at(door.threshold()).walk(-door.inward)
    }

    /// Spawns a band of hardy creatures, and returns them in order.
    pub fn muster(&mut self, species: Species, count: u32, at: Vec2) -> Vec<Entity> {
        let (site, Inside(place)) = (self.site(), self.get());
        let rulebook = self.world().resource::<Rulebook>().clone();
        let muster = Muster { species, count, place, at, is_stocked: true };
        let group = self.world().resource_scope(|world, mut census: Mut<Census>| {
            muster.spawn(&mut world.commands(), &site, &mut census, &rulebook, &mut Dice::new(1))
        });
        self.world().flush();
        let members: Vec<Entity> = self.world().get::<Members>(group).unwrap().iter().collect();
        self.world().insert_batch(members.iter().map(|&member| (member, Health::full(40))));
        members
    }

    pub fn load(&mut self, faces: &[u32]) -> &mut Self {
        self.world().resource_mut::<Luck>().load(faces);
        self
    }

    pub fn walk(&mut self, walk: Vec2) -> &mut Self {
        self.edit(|intent: &mut Intent| intent.walk = walk)
    }

    pub fn press(&mut self, deed: Deed) -> &mut Self {
        self.edit(|intent: &mut Intent| intent.press(deed))
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..ticks(seconds) {
            self.world().run_schedule(FixedUpdate);
        }
        self
    }

    pub fn rounds(&mut self, rounds: u32) -> &mut Self {
        self.wait(rounds as f32 * ROUND)
    }
}
