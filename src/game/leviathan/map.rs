//! The map of the organs found so far: small in the corner, or large and labelled.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::current_site::CurrentSite;
use crate::action::ai::creature::{Creature, Peaceful};
use crate::action::clock::Clock;
use crate::action::components::SiteContents;
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::art::leviathan::chart::{self, ChartMarker, ChartWater};
use crate::art::palette::WATER;
use crate::content::{AirQuality, AttackStyle, Rulebook, Stat};
use crate::game::input_action::InputAction;
use crate::game::modes::DiveView;
use crate::game::screen::ScreenScoped;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};
use crate::leviathan::Anatomy;
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::alarm::hunters::Hunter;
use crate::leviathan::anatomy::Passage;
use crate::leviathan::exploration::Visited;

/// The scale of the opened map, relative to the minimap.
const LARGE_MAP_SCALE: f32 = 4.0;

/// What the map of organs shows. It is redrawn when this changes.
#[derive(Default, PartialEq)]
struct OrganMap {
    is_large: bool,
    /// How many organs have been visited.
    found: usize,
    marks: Vec<ChartMarker>,
    passages: Vec<Passage>,
    /// Each known organ's place, its name, and what it holds.
    labels: Vec<(Vec2, &'static str, String)>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Leviathan), spawn_map_root)
        .add_systems(Update, collect_map.pipe(update_map).in_set(FrameSet::Paint).in_set(DiveViewSystems));
}

/// Spawns the empty full-screen node that holds the minimap or the opened map.
fn spawn_map_root(mut commands: Commands) {
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<OrganMap>::default(),
        absolute([Some(0.0); 4], default()),
        Pickable::IGNORE,
    ));
}

/// Gathers what is known of each organ. Directions reveal them all, and Far Sight adds what they hold.
fn collect_map(
    haul: PlayerItems,
    sites: Query<(Entity, &Site, Has<Visited>, Option<&SiteContents>)>,
    (loot, creatures): (Query<&Loot>, Query<&Creature, Without<Peaceful>>),
    (floods, hunters, clock, rulebook): (Query<&Flood>, Query<(), With<Hunter>>, Res<Clock>, Res<Rulebook>),
    (anatomy, here, view): (Res<Anatomy>, Res<CurrentSite>, Res<State<DiveView>>),
) -> OrganMap {
    let (is_charted, has_sight) = (haul.is_map_revealed(), haul.stats().has(Stat::Scouting));
    // A wreck is charted with the organ that it lies in.
    let place = here.0.and_then(|here| sites.get(here).ok()).map(|(_, site, ..)| site.on_chart);
    let organs: Vec<_> = sites.iter().sort_by_key::<&Site, _>(|site| site.id).take(anatomy.organs.len()).collect();
    let mut map = OrganMap {
        is_large: *view == DiveView::Map,
        found: organs.iter().filter(|organ| organ.2).count(),
        ..default()
    };
    for (entity, site, is_visited, _) in &organs {
        let within = || {
            sites
                .iter()
                .filter(|(_, each, ..)| each.on_chart == site.on_chart)
                .filter_map(|each| each.3)
                .flat_map(RelationshipTarget::iter)
        };
        let is_known = *is_visited || is_charted;
        map.marks.push(ChartMarker {
            place: site.on_chart,
            air: is_known.then_some(anatomy.organs[site.id].air),
            is_here: place == Some(site.on_chart),
            is_way_out: site.exit_wall.is_some(),
            relic: loot.iter_many(within()).find(|loot| loot.is_sought).and_then(|loot| loot.relic),
            water: floods.get(*entity).ok().filter(|_| anatomy.organs[site.id].air == AirQuality::Thin).and_then(
                |flood| {
                    let is_next = clock.after(rulebook.alarm.flood.interval) >= flood.rises_at;
                    if *clock >= flood.full_at { Some(ChartWater::Full) } else { is_next.then_some(ChartWater::Coming) }
                },
            ),
            is_hunted: hunters.iter_many(within()).next().is_some(),
        });
        let gold: u32 = loot.iter_many(within()).map(|loot| loot.gold).sum();
        let hd: u32 = creatures
            .iter_many(within())
            .filter(|each| each.fighting.style != AttackStyle::None)
            .map(|each| each.hd.max(1))
            .sum();
        let holds = [(gold, "gold"), (hd, "HD")].into_iter().filter(|(count, _)| has_sight && *count > 0);
        let holds: Vec<String> = holds.map(|(count, unit)| format!("{count} {unit}")).collect();
        map.labels.extend(is_known.then(|| (site.on_chart, site.place.name(), holds.join(", "))));
    }
    // A valve may have been unlocked, or have fallen slack.
    let is_one_way =
        |index: usize, from: usize| organs[from].1.doors.iter().any(|door| door.passage == index && door.is_one_way);
    map.passages = anatomy
        .passages
        .iter()
        .enumerate()
        .map(|(index, each)| Passage { one_way: is_one_way(index, each.from), ..*each })
        .collect();
    if !map.is_large {
        map.labels.clear();
    }
    map
}

/// Redraws the minimap or the opened map when its contents change.
fn update_map(
    In(map): In<OrganMap>,
    node: Single<(Entity, &mut BuiltFrom<OrganMap>)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
) {
    let (node, mut showing) = node.into_inner();
    showing.rebuild_if_changed(commands.entity(node), map, |node, map| {
        let plan = canvas_image(
            &mut images,
            &chart::paint(&map.marks, &map.passages, if map.is_large { LARGE_MAP_SCALE } else { 1.0 }),
            1,
        );
        let found = format!("{} of {} organs", map.found, map.marks.len());
        if !map.is_large {
            let corner =
                absolute([None, Some(14.0), Some(14.0), None], Node { padding: UiRect::all(px(3)), ..default() });
            let found = (italic(found, 14.0, QUIET), absolute([None, None, Some(9.0), Some(3.0)], default()));
            node.spawn((plate(corner), children![plan, found]));
            return;
        }
        node.spawn(overlay()).with_children(|overlay| {
            let [body, footer] = spawn_dialog(overlay, 1060.0, 11.0);
            overlay.commands().entity(body).with_children(|page| {
                page.spawn(text("The Whirling Straight Leviathan", 30.0, BRIGHT));
                page.spawn(plan).with_children(|plan| {
                    for (place, name, holds) in &map.labels {
                        let at = chart::to_image_fraction(*place) * 100.0;
                        let label = Node {
                            left: percent(at.x),
                            top: percent(at.y),
                            width: px(120),
                            margin: UiRect::new(px(-60), px(0), px(11), px(0)),
                            ..absolute([None; 4], centred_column(-3.0))
                        };
                        plan.spawn((
                            label,
                            children![
                                (text(*name, 16.0, PLAIN), BackgroundColor(colour(WATER[0]))),
                                (italic(holds.clone(), 14.0, GOLD), text_shadow())
                            ],
                        ));
                    }
                });
            });
            overlay.commands().entity(footer).with_children(|page| {
                let key =
                    [("good air", AirQuality::Good), ("thin air", AirQuality::Thin), ("no air", AirQuality::None)];
                page.spawn(row(24.0)).with_children(|legend| {
                    for (name, icon) in
                        ["water coming", "flooded", "its defences"].into_iter().zip(chart::paint_alarm_legend())
                    {
                        legend.spawn((
                            row(7.0),
                            children![canvas_image(&mut images, &icon, 1), italic(name, 16.0, QUIET)],
                        ));
                    }
                    legend.spawn(italic("Relics are shown where rumour puts them.", 16.0, QUIET));
                });
                page.spawn(row(24.0)).with_children(|legend| {
                    for (name, air) in key {
                        let mark = canvas_image(&mut images, &chart::paint_legend_icon(air), 1);
                        legend.spawn((row(7.0), children![mark, italic(name, 16.0, QUIET)]));
                    }
                    legend.spawn(italic(format!("Dashes are veins. Arrows go one way. {found} found."), 16.0, QUIET));
                    legend.spawn(key_chip("Close", false, InputAction::Map));
                });
            });
        });
    });
}
