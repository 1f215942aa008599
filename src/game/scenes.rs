//! Named scenes of the real game, for `silkmaw shot`.

use std::sync::mpsc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;

use super::burrow::playhead::{Playhead, cut_to, cut_to_end_of};
use super::input::{Action, Asked};
use super::leviathan::notices::Hush;
use super::stage::Lens;
use super::{Frame, Launch, Screen};
use crate::burrow::{Annals, Date, Happening, Season};
use crate::leviathan::creatures::{self, Creature, Muster};
use crate::leviathan::doors::Visited;
use crate::leviathan::explorer::Explorer;
use crate::leviathan::movement::{Inside, Position};
use crate::leviathan::organs::Organ;
use crate::leviathan::outcome::Outcome;
use crate::leviathan::stocking::Band;
use crate::leviathan::swim::Swimming;
use crate::leviathan::{Anatomy, Site};
use crate::rules::book::{OrganKind, Species};
use crate::rules::{Dice, Rulebook, Seed};

/// Seconds that each frame covers, so that a scene is the same on any machine.
const STEP: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scene {
    Title,
    Season(Season),
    Page,
    Hunt,
    Fight,
    Summary,
    Organ(OrganKind),
    Creatures,
    Map,
    Swim,
    Ending,
}

/// Each scene's name, and what it shows.
pub const SCENES: [(&str, &str, Scene); 23] = [
    ("title", "the title screen", Scene::Title),
    ("burrow", "the burrow at the height of its age, in fall", Scene::Season(Season::Fall)),
    ("spring", "the same, in spring", Scene::Season(Season::Spring)),
    ("summer", "the same, in summer", Scene::Season(Season::Summer)),
    ("winter", "the same, in winter", Scene::Season(Season::Winter)),
    ("page", "the same, zoomed out", Scene::Page),
    ("hunt", "hunters in the forest", Scene::Hunt),
    ("fight", "the age's last fight", Scene::Fight),
    ("summary", "the page that ends Act I", Scene::Summary),
    ("mouth", "the Mouth", Scene::Organ(OrganKind::Mouth)),
    ("throat", "the Throat", Scene::Organ(OrganKind::Throat)),
    ("stomach", "the Stomach", Scene::Organ(OrganKind::Stomach)),
    ("bowels", "the Bowels", Scene::Organ(OrganKind::Bowels)),
    ("gills", "the Gills", Scene::Organ(OrganKind::Gills)),
    ("lungs", "the Lungs", Scene::Organ(OrganKind::Lungs)),
    ("heart", "the Heart", Scene::Organ(OrganKind::Heart)),
    ("veins", "the Veins", Scene::Organ(OrganKind::Veins)),
    ("egg_cavity", "an Egg Cavity, from the first seed on that has one", Scene::Organ(OrganKind::EggCavity)),
    ("air_bladder", "an Air Bladder, from the first seed on that has one", Scene::Organ(OrganKind::AirBladder)),
    ("creatures", "the Stomach, with one band of each creature put into it", Scene::Creatures),
    ("map", "the map, with every organ found", Scene::Map),
    ("swim", "the swim up", Scene::Swim),
    ("ending", "the page that ends Act II", Scene::Ending),
];

/// Opens the game, sets the scene, and returns the window's picture. There is none if the window is closed first.
pub fn shoot(scene: Scene, seed: &Seed) -> Option<image::RgbImage> {
    let (screen, frames) = match scene {
        Scene::Title => (Screen::Title, 8),
        Scene::Season(_) | Scene::Page | Scene::Summary => (Screen::Burrow, 8),
        Scene::Hunt => (Screen::Burrow, 21),
        Scene::Fight => (Screen::Burrow, 27),
        Scene::Ending => (Screen::Leviathan, 17),
        _ => (Screen::Leviathan, 8),
    };
    let has_the_scene = |seed: &Seed| match scene {
        Scene::Organ(kind) => Anatomy::roll(seed, Rulebook::standard()).organs.iter().any(|organ| organ.kind == kind),
        _ => true,
    };
    let seed = (0..).map(|step| seed.after(step)).find(has_the_scene)?;

    let (sender, pictures) = mpsc::channel();
    let direct = move |world: &mut World, mut frame: Local<u32>| {
        *frame += 1;
        if *frame == 2 {
            set(scene, world);
        } else if *frame == 2 + frames {
            let sender = sender.clone();
            world.spawn(Screenshot::primary_window()).observe(
                move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                    sender.send(shot.image.clone()).expect("the receiver outlives the app");
                    exit.write(AppExit::Success);
                },
            );
        }
    };
    let mut app = super::app(Launch { seed, screen, lockstep: false });
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(STEP)))
        .insert_resource(Hush)
        .add_systems(Update, direct.before(Frame::Advance))
        .run();
    Some(pictures.try_recv().ok()?.try_into_dynamic().ok()?.into_rgb8())
}

fn set(scene: Scene, world: &mut World) {
    match scene {
        Scene::Title => {}
        Scene::Season(season) => at_the_height(world, season),
        Scene::Page => {
            at_the_height(world, Season::Fall);
            world.resource_mut::<Lens>().set_zoom(-1);
        }
        Scene::Hunt => before_the_last(world, |happening| matches!(happening, Happening::Hunted { roll: 6, .. })),
        Scene::Fight => before_the_last(world, |happening| matches!(happening, Happening::Fought(_))),
        Scene::Summary => cut_to_end_of(world, Date(u32::MAX)),
        Scene::Organ(kind) => {
            enter(world, kind);
        }
        Scene::Creatures => muster_one_of_each(world),
        Scene::Map => {
            let organs: Vec<Entity> = world.query_filtered::<Entity, With<Organ>>().iter(world).collect();
            world.insert_batch(organs.into_iter().map(|organ| (organ, Visited)));
            world.resource_mut::<Asked>().push(Action::Map);
        }
        Scene::Swim => {
            explorer(world).remove::<Inside>().insert(Swimming { depth: 18.0, came_out_at: 30.0 });
        }
        Scene::Ending => {
            explorer(world).remove::<Inside>().insert(Swimming { depth: 0.0, came_out_at: 60.0 });
            world.insert_resource(Outcome::Escaped);
        }
    }
}

/// Stops in that season of the year with the most rooms and spiders.
fn at_the_height(world: &mut World, season: Season) {
    cut_to_end_of(world, Date(u32::MAX));
    let seasons = &world.resource::<Annals>().seasons;
    let dates = (0..seasons.len() as u32 - 1).map(Date).filter(|date| date.season() == season);
    let height = dates.max_by_key(|date| seasons[date.0 as usize].rooms.len() + seasons[date.0 as usize].spiders.len());
    cut_to_end_of(world, height.unwrap_or_default());
    world.resource_mut::<Playhead>().is_paused = true;
}

fn before_the_last(world: &mut World, is_wanted: impl Fn(&Happening) -> bool) {
    cut_to_end_of(world, Date(u32::MAX));
    let entry = world.resource::<Annals>().entries.iter().rposition(|entry| is_wanted(&entry.happening));
    cut_to(world, entry.unwrap_or(1));
}

fn explorer(world: &mut World) -> EntityWorldMut<'_> {
    let explorer = world.query_filtered::<Entity, With<Explorer>>().single(world).expect("the dive has begun");
    world.entity_mut(explorer)
}

/// Stands the explorer near the organ's creatures if it has any, or else near its middle.
fn enter(world: &mut World, kind: OrganKind) -> (Entity, Site, Vec2) {
    let id = world.resource::<Anatomy>().first(kind);
    let mut organs = world.query::<(Entity, &Organ, &Site)>();
    let (organ, _, site) = organs.iter(world).find(|(_, organ, _)| organ.id == id).expect("every organ is carved");
    let site = site.clone();
    let mut creatures = world.query_filtered::<(&Position, &Inside), With<Creature>>();
    let foe = creatures.iter(world).find(|(_, inside)| inside.0 == organ).map(|(position, _)| position.0);
    let merit = |at: Vec2| {
        foe.map_or(0.0, |foe| -3.0 * (foe.distance(at) - 7.0).abs()) - (at * Vec2::new(1.0, 2.0)).length()
            + 2.0 * site.clearance(at).min(4.0)
    };
    let at = site.find_place(&mut Dice::new(0), merit);
    explorer(world).insert((Inside(organ), Position(at)));
    (organ, site, at)
}

fn muster_one_of_each(world: &mut World) {
    let (organ, site, at) = enter(world, OrganKind::Stomach);
    let dice = &mut Dice::new(0);
    let away = at.x.signum();
    let bands = [
        (Species::GiantTapeworm, 1, (4.0, 4.5)),
        (Species::GiantIsopod, 14, (11.0, -6.0)),
        (Species::CrazedSailor, 2, (12.0, 4.0)),
    ];
    for (index, (species, count, offset)) in (1..).zip(bands) {
        let band = Band { species, count, dead: false, in_wreck: false };
        let muster =
            Muster { band, organ, at: at + Vec2::from(offset) * Vec2::new(away, 1.0), first_number: 1000 * index };
        creatures::spawn(&mut world.commands(), muster, &site, Rulebook::standard(), dice);
    }
    world.flush();
}
