//! A run set up by hand, with loaded dice.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use super::blows::Health;
use super::carving::Door;
use super::clock::ticks;
use super::creatures::{self, Creature, Muster};
use super::explorer::Explorer;
use super::loot::Loot;
use super::movement::{Body, Inside, Position};
use super::organs::Organ;
use super::outcome::Outcome;
use super::stocking::Band;
use super::{Anatomy, Deed, Intent, Luck, ROUND, Site, dive};
use crate::rules::book::{OrganKind, Species};
use crate::rules::{Dice, Rulebook, Seed, despawn_all};

pub struct Run(App);

impl Run {
    pub fn of_seed(seed: u64) -> Self {
        let mut app = App::new();
        app.add_plugins(super::plugin);
        dive(app.world_mut(), &Seed::from(seed));
        Self(app)
    }

    /// In the middle of an organ, in a beast with no creatures and no loot.
    pub fn in_empty(organ: OrganKind) -> Self {
        let mut run = Self::of_seed(1);
        despawn_all::<Creature>(run.world());
        despawn_all::<Loot>(run.world());
        run.go_to(organ);
        run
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

    pub fn outcome(&mut self) -> Option<Outcome> {
        self.world().get_resource().copied()
    }

    pub fn organ(&mut self) -> OrganKind {
        let inside = self.get::<Inside>();
        self.of::<Organ>(inside.0).kind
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
        let mut organs = self.world().query::<(Entity, &Organ)>();
        let (organ, _) = organs.iter(self.world()).find(|(_, organ)| organ.id == id).unwrap();
        let explorer = self.explorer();
        self.world().entity_mut(explorer).insert((Inside(organ), Position(Vec2::ZERO)));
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
        let (site, Inside(organ)) = (self.site(), self.get());
        let muster = Muster { band: Band { species, count, dead: false, in_wreck: false }, organ, at, first_number: 0 };
        creatures::spawn(&mut self.world().commands(), muster, &site, Rulebook::standard(), &mut Dice::new(1));
        self.world().flush();
        let mut creatures = self.world().query_filtered::<(Entity, &Body, &mut Health), With<Creature>>();
        let in_order = creatures.iter_mut(self.world()).sort_by_key::<&Body, _>(|body| body.number);
        let toughen = |(entity, _, mut health): (Entity, &Body, Mut<Health>)| {
            *health = Health::full(40);
            entity
        };
        in_order.map(toughen).collect()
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
