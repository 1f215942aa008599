//! Scenes of a voyage, and of the menus that outlast a world.

use bevy::prelude::*;

use crate::campaign::voyage::Voyage;
use crate::campaign::{WorldSpec, autoplay, feat_counts, voyage_bot};
use crate::content::feats_shown_by;
use crate::game::Screen;
use crate::game::menu_stack::{MenuPage, MenuStack};
use crate::game::modes::SeaPhase;
use crate::game::world_rules::DailySeed;
use crate::save::{Cabin, Keepsake, WorldRules};

/// A page that is reached from the title.
#[derive(Clone, Copy)]
pub enum VoyageScene {
    /// The port or the ending, once the autopilot has finished so many beasts, or has too few hands left.
    Port(usize),
    Vows,
    Feats,
    Cabin,
    /// The title, with its seed taken for the world of the day.
    Daily,
}

impl VoyageScene {
    /// Sets the scene up from the title, and returns the seconds to wait.
    pub fn set_up(self, world: &mut World) -> f32 {
        let page = match self {
            Self::Port(beasts) => {
                world.resource_mut::<WorldRules>().voyage = Some(play_voyage(world, beasts));
                world.resource_mut::<NextState<Screen>>().set(Screen::Sea);
                world.resource_mut::<NextState<SeaPhase>>().set(SeaPhase::Port);
                return 0.8;
            }
            Self::Daily => {
                world.insert_resource(DailySeed(world.resource::<WorldSpec>().seed.clone()));
                return 0.8;
            }
            Self::Vows => MenuPage::Vows,
            Self::Feats => MenuPage::Feats,
            Self::Cabin => MenuPage::Cabin,
        };
        if page != MenuPage::Vows {
            play_voyage(world, 2);
        }
        world.resource_mut::<MenuStack>().push(page);
        0.8
    }
}

/// Has the autopilot play the seed's voyage as far as so many beasts, and puts what it wins in the cabin.
fn play_voyage(world: &mut World, beasts: usize) -> Voyage {
    let (spec, mut app) = (world.resource::<WorldSpec>().clone(), App::new());
    let mut voyage = Voyage::new(spec.seed, spec.rules.trades.keys().copied().collect(), &spec.rules);
    app.add_plugins(autoplay::plugin);
    // Short of the last beast, it keeps a hand alive, so that there is a port to show.
    let spared = usize::from(beasts < spec.rules.voyage.ages.len());
    while voyage.beasts_done < beasts && voyage.crew.len() > spared {
        let (_, tale) = voyage_bot::play_leg(app.world_mut(), &mut voyage, &spec.rules, (default(), None));
        let mut cabin = world.resource_mut::<Cabin>();
        cabin.keep_dive(&tale, voyage.dives.into());
        feats_shown_by(&feat_counts::of_dive(&tale, &spec.rules)).for_each(|feat| _ = cabin.keep(Keepsake::Feat(feat)));
    }
    voyage
}
