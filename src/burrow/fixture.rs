//! A test fixture: a burrow set up by hand, with loaded dice. Spiders go by their numbers, eldest first.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

use super::ages::spiders::crowning::CrownQueen;
use super::ages::spiders::rooms::BurrowRooms;
use super::history::record::{BurrowCensus, CensusTaker};
use super::model::larder::TreasureId;
use super::model::rng::RulesRng;
use super::model::room::Room;
use super::model::spider::LivingSpiders;
use super::{BurrowState, RoomKind, Season, Spider, SpiderAgeEnding, SpiderId};
use crate::content::relics::{RelicForm, RelicMaterial};
use crate::content::{RelicKind, Rulebook};
use crate::rules::Seed;

/// The kind of relic that every stocked treasure is.
const BELL: RelicKind = RelicKind { material: RelicMaterial::Chitin, form: RelicForm::Bell };

/// A test app holding a newly founded burrow, with methods to arrange, play and inspect it.
pub struct TestBurrow(App);

impl TestBurrow {
    /// Founds a burrow with one spider for each element of `prey`, whose larder holds that much.
    pub fn with_larders(prey: &[u32]) -> Self {
        let mut app = App::new();
        app.add_plugins(super::plugin);
        app.world_mut().resource_mut::<Rulebook>().spiders.founders = prey.len() as u32;
        super::start_burrow_history(app.world_mut(), &Seed::from(1));
        let mut burrow = Self(app);
        for (spider, &prey) in (0..).zip(prey) {
            burrow.set_larder(spider, prey, 0);
        }
        burrow
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    /// The entity of the spider with this number.
    fn spider_entity(&mut self, id: u32) -> Entity {
        let mut spiders = self.world().query::<(Entity, &Spider)>();
        spiders.iter(self.world()).find(|(_, spider)| spider.id.0 == id).unwrap().0
    }

    /// Sets how much prey and how many treasures a spider's larder holds.
    pub fn set_larder(&mut self, spider: u32, prey: u32, treasures: u32) -> &mut Self {
        let spider = self.spider_entity(spider);
        let stock = move |mut sisterhood: LivingSpiders| {
            let mut larder = sisterhood.larder_mut(spider);
            larder.prey = prey;
            larder.treasures = (0..treasures).map(|number| TreasureId(number, BELL)).collect();
        };
        self.world().run_system_once(stock).unwrap();
        self
    }

    /// Digs a room of this kind, unless there is one already.
    pub fn dig(&mut self, kind: RoomKind) -> &mut Self {
        let dig = move |mut commands: Commands, mut rooms: BurrowRooms| {
            if rooms.find(kind).is_none() {
                rooms.dig(&mut commands, kind, None);
            }
        };
        self.world().run_system_once(dig).unwrap();
        self
    }

    /// Digs the Queen's Lair and the Royal Larder.
    pub fn dig_royal_rooms(&mut self) -> &mut Self {
        self.dig(RoomKind::QueensLair).dig(RoomKind::RoyalLarder)
    }

    /// Makes a spider Queen, digging the royal rooms if need be.
    pub fn crown(&mut self, spider: u32) -> &mut Self {
        let spider = self.dig_royal_rooms().spider_entity(spider);
        self.world().trigger(CrownQueen(spider));
        self.world().flush();
        self
    }

    /// Despawns a spider, and triggers no event.
    pub fn kill(&mut self, spider: u32) -> &mut Self {
        let spider = self.spider_entity(spider);
        self.world().despawn(spider);
        self
    }

    /// Sets the faces that the rules' next dice will show.
    pub fn load_dice(&mut self, faces: &[u32]) {
        self.world().resource_mut::<RulesRng>().dice.force_faces(faces);
    }

    /// Runs one season's schedule, with the dice loaded to show `faces`.
    pub fn play_season(&mut self, season: Season, faces: &[u32]) -> &mut Self {
        self.load_dice(faces);
        self.world().run_schedule(season);
        self
    }

    /// Takes a snapshot of the burrow as it is now.
    pub fn census(&mut self) -> BurrowCensus {
        self.world().run_system_once(|taker: CensusTaker| taker.take()).unwrap()
    }

    /// How the Age of Spiders ended, if it has.
    pub fn ending(&mut self) -> Option<SpiderAgeEnding> {
        self.world().resource::<BurrowState>().ending
    }

    /// The numbers of the living spiders.
    pub fn living_ids(&mut self) -> Vec<u32> {
        self.census().spiders.iter().map(|state| state.spider.id.0).collect()
    }

    /// The Queen's number, if there is one.
    pub fn queen(&mut self) -> Option<u32> {
        self.census().queen().map(|state| state.spider.id.0)
    }

    /// The id of the room that a spider lives in.
    pub fn lair(&mut self, spider: u32) -> u32 {
        self.census().spider(SpiderId(spider)).unwrap().lair.0
    }

    /// The size of each living spider's larder.
    pub fn larder_sizes(&mut self) -> Vec<u32> {
        let census = self.census();
        census.spiders.iter().map(|spider| census.larder_of(spider).size()).collect()
    }

    /// How much prey and how many treasures a spider's larder holds.
    pub fn larder_contents(&mut self, spider: u32) -> (u32, usize) {
        let census = self.census();
        let larder = census.larder_of(census.spider(SpiderId(spider)).unwrap());
        (larder.prey, larder.treasures.len())
    }

    /// The prey in each room that has a larder, in the order dug.
    pub fn prey_by_room(&mut self) -> Vec<u32> {
        self.census().rooms.iter().filter_map(|state| Some(state.larder.as_ref()?.prey)).collect()
    }

    /// The kinds of the rooms that are not lairs, in the order dug.
    pub fn chambers(&mut self) -> Vec<RoomKind> {
        let rooms = self.census().rooms.into_iter();
        rooms.map(|state| state.room.kind).filter(|&kind| kind != RoomKind::Lair).collect()
    }

    /// A copy of the first room of this kind.
    pub fn room(&mut self, kind: RoomKind) -> Room {
        self.census().chamber(kind).unwrap().room.clone()
    }
}
