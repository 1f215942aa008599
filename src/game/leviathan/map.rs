//! The map of the organs found so far: small in the corner, or large and labelled.

use bevy::prelude::*;

use super::InView;
use super::scenery::Here;
use crate::art::leviathan::chart::{self, Mark};
use crate::art::palette::{ACID, DANGER, WATER};
use crate::game::input::{Action, asked};
use crate::game::screen::OnScreen;
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::leviathan::doors::Visited;
use crate::leviathan::outcome::Outcome;
use crate::leviathan::{Anatomy, Site};

const LARGE: f32 = 4.0;

/// Time stands still while it is.
#[derive(Resource, Default)]
pub struct MapOpen(pub bool);

/// Where the explorer is, whether the map is large, and how many places are on it.
#[derive(PartialEq)]
struct Map(Here, bool, usize);

pub(super) fn plugin(app: &mut App) {
    let toggle = |mut open: ResMut<MapOpen>| open.0 ^= true;
    app.init_resource::<MapOpen>().add_systems(OnEnter(Screen::Leviathan), spawn).add_systems(
        Update,
        (
            toggle.run_if(asked(Action::Map).and_then(not(resource_exists::<Outcome>))).in_set(Frame::Advance),
            show.in_set(Frame::Paint),
        )
            .in_set(InView),
    );
}

fn spawn(mut commands: Commands) {
    commands.insert_resource(MapOpen(false));
    commands.spawn((OnScreen, Showing::<Map>::default(), placed([Some(0.0); 4], default()), Pickable::IGNORE));
}

fn show(
    node: Single<(Entity, &mut Showing<Map>)>,
    mut commands: Commands,
    organs: Query<(Entity, &Site, Has<Visited>)>,
    mut images: ResMut<Assets<Image>>,
    (anatomy, here, open): (Res<Anatomy>, Res<Here>, Res<MapOpen>),
) {
    let (node, mut showing) = node.into_inner();
    showing.show(
        commands.entity(node),
        Map(*here, open.0, organs.iter().filter(|organ| organ.2).count()),
        |node, &Map(here, is_large, _)| {
            // In a wreck, the mark is on the organ that it lies in.
            let place = here.0.and_then(|here| organs.get(here).ok()).map(|(_, site, _)| site.on_chart);
            let organs: Vec<_> =
                organs.iter().sort_by_key::<&Site, _>(|site| site.id).take(anatomy.organs.len()).collect();
            let mark = |&(_, site, is_visited): &(Entity, &Site, bool)| Mark {
                place: site.on_chart,
                air: is_visited.then_some(anatomy.organs[site.id].air),
                is_here: place == Some(site.on_chart),
                is_way_out: site.gill_wall.is_some(),
            };
            let marks: Vec<Mark> = organs.iter().map(mark).collect();
            let canvas = chart::paint(&marks, &anatomy.passages, if is_large { LARGE } else { 1.0 });
            let picture = picture(&mut images, &canvas, 1);
            let found = format!("{} of {} organs", marks.iter().filter(|mark| mark.air.is_some()).count(), marks.len());
            if !is_large {
                let corner =
                    placed([None, Some(14.0), Some(14.0), None], Node { padding: UiRect::all(px(3)), ..default() });
                node.spawn((
                    plate(corner),
                    children![
                        picture,
                        (italic(found, 14.0, QUIET), placed([None, None, Some(9.0), Some(3.0)], default()))
                    ],
                ));
                return;
            }
            node.spawn(overlay()).with_children(|overlay| {
                overlay.spawn(page(1060.0)).with_children(|page| {
                    page.spawn(text("The Whirling Straight Leviathan", 30.0, BRIGHT));
                    page.spawn(picture).with_children(|map| {
                        for (_, site, _) in organs.iter().filter(|organ| organ.2) {
                            let at = chart::position(site.on_chart) * 100.0;
                            let label = Node {
                                left: percent(at.x),
                                top: percent(at.y),
                                width: px(120),
                                margin: UiRect::new(px(-60), px(0), px(11), px(0)),
                                ..placed([None; 4], default())
                            };
                            map.spawn((text(site.place.name(), 16.0, PLAIN), shadow(), centred(), label));
                        }
                    });
                    let key = [("good air", WATER[6]), ("thin air", ACID[4]), ("no air", DANGER[1])];
                    page.spawn(row(24.0)).with_children(|legend| {
                        for (air, rgb) in key {
                            legend.spawn((row(7.0), children![diamond(rgb), italic(air, 16.0, QUIET)]));
                        }
                        legend.spawn(italic(
                            format!("Arrows go one way. Any Gills is a way out. {found} found."),
                            16.0,
                            QUIET,
                        ));
                        legend.spawn(hint("Tab", "close"));
                    });
                });
            });
        },
    );
}
