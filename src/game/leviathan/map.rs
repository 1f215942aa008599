//! The map of the organs found so far: small in the corner, or large, labelled, and able to plan a route.

use bevy::input_focus::InputFocus;
use bevy::prelude::*;

use super::DiveViewSystems;
use super::current_site::CurrentSite;
use crate::action::ai::creature::{Creature, Peaceful, danger_rating};
use crate::action::breath::Breath;
use crate::action::clock::Clock;
use crate::action::components::{Player, SiteContents};
use crate::action::items::inventory::PlayerItems;
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::art::leviathan::chart::{self, ChartMarker, ChartWater};
use crate::art::palette::{EARTH, INK};
use crate::content::{AirQuality, AttackStyle, Rulebook, Stat};
use crate::game::input_action::InputAction;
use crate::game::modes::DiveView;
use crate::game::screen::ScreenScoped;
use crate::game::ui::Announced;
use crate::game::ui::*;
use crate::game::ui::{Activated, Focusable, LabelObstacle, Menu};
use crate::game::{FrameSet, Screen};
use crate::leviathan::Anatomy;
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::alarm::hunters::Hunter;
use crate::leviathan::anatomy::Passage;
use crate::leviathan::exploration::Visited;
use crate::leviathan::route::{Route, plan_route};
use crate::rules::words::{capitalised, counted};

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
    /// Each known organ's id, its name, and what it holds.
    labels: Vec<(usize, &'static str, String)>,
    goal: Option<usize>,
    /// The way to the goal, by passage, and what it costs in words.
    route: (Vec<usize>, String),
}

/// Marks an organ's label on the opened map.
#[derive(Component)]
#[require(BackgroundColor)]
struct OrganLabel;

/// The id of the organ to which the map shows the way.
#[derive(Resource, Default)]
pub struct RouteGoal(pub Option<usize>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RouteGoal>().add_systems(OnEnter(Screen::Leviathan), spawn_map_root).add_systems(
        Update,
        (collect_map.pipe(update_map), shade_focused_label).in_set(FrameSet::Paint).in_set(DiveViewSystems),
    );
}

/// Spawns the empty full-screen node that holds the minimap or the opened map.
fn spawn_map_root(mut commands: Commands) {
    commands.insert_resource(RouteGoal(None));
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<OrganMap>::default(),
        absolute([Some(0.0); 4], default()),
        Pickable::IGNORE,
    ));
}

/// Gathers what is known of each organ. Directions reveal them all, and Far Sight adds what they hold.
fn collect_map(
    (haul, breath, goal): (PlayerItems, Query<&Breath, With<Player>>, Res<RouteGoal>),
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
        let holds = [(gold > 0).then(|| format!("{gold} gold")), (hd > 0).then(|| describe_danger(hd).into())];
        let holds: Vec<String> = holds.into_iter().flatten().filter(|_| has_sight).collect();
        let is_rumoured = map.marks[site.id].relic.is_some();
        let name = if is_known { site.place.name() } else { "?" };
        map.labels.extend((is_known || is_rumoured).then(|| (site.id, name, holds.join(", "))));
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
    let from = map.marks.iter().position(|mark| mark.is_here);
    map.goal = goal.0.filter(|goal| Some(*goal) != from);
    if let Some(ends) = from.zip(map.goal) {
        let (sites, marks) = (Vec::from_iter(organs.iter().map(|organ| organ.1)), &map.marks);
        let route =
            plan_route(&sites, ends.into(), |id| marks[id].air.is_some(), |id| marks[id].water.is_some(), &rulebook);
        let lungs = breath.single().map_or(0, |breath| breath.con);
        let words = describe_route(route.as_ref(), haul.stats().get(Stat::BreathCost), lungs);
        map.route = (route.unwrap_or_default().passages, words);
    }
    if !map.is_large {
        map.labels.clear();
    }
    map
}

/// How dangerous so many hit dice of creatures are, in words.
fn describe_danger(hit_dice: u32) -> &'static str {
    ["weak foes", "strong foes", "deadly foes"][danger_rating(hit_dice) as usize - 1]
}

/// What a route takes, in words, for a sailor who spends `cost` breath a round and holds `lungs`.
fn describe_route(route: Option<&Route>, cost: f32, lungs: u32) -> String {
    let Some(route) = route else { return "You know no way there yet.".into() };
    let crawl = match (route.longest_crawl as f32 * cost).ceil() as u32 {
        0 => "no vein to crawl".into(),
        breath if breath > lungs => format!("a crawl of {breath} breath, and you hold only {lungs}"),
        breath => format!("its longest crawl takes {breath} of your {lungs} breath"),
    };
    let floods = (route.floods > 0).then(|| format!("; {} under water", counted(route.floods, "organ")));
    format!("{}; {crawl}{}.", capitalised(&counted(route.passages.len(), "door")), floods.unwrap_or_default())
}

/// Redraws the minimap or the opened map when its contents change.
fn update_map(
    In(map): In<OrganMap>,
    node: Single<(Entity, &mut BuiltFrom<OrganMap>)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    sites: Query<&Site>,
) {
    let (node, mut showing) = node.into_inner();
    showing.rebuild_if_changed(commands.entity(node), map, |node, map| {
        let sites = Vec::from_iter(sites.iter().sort_by_key::<&Site, _>(|site| site.id));
        let plan = canvas_image(
            &mut images,
            &chart::paint(
                &map.marks,
                &sites,
                &map.passages,
                &map.route.0,
                if map.is_large { LARGE_MAP_SCALE } else { 1.0 },
            ),
            1,
        );
        let found = format!("{} of {} organs", map.found, map.marks.len());
        if !map.is_large {
            let corner =
                absolute([None, Some(14.0), Some(14.0), None], Node { padding: UiRect::all(px(3)), ..default() });
            let found = (text(found, 14.0, INK), absolute([None, None, Some(9.0), Some(4.0)], default()));
            // Bare paper would outshine the fight.
            let shade = (absolute([Some(0.0); 4], default()), BackgroundColor(colour(INK).with_alpha(0.45)));
            node.spawn((plate(corner), LabelObstacle, children![plan, shade, found]));
            return;
        }
        node.spawn((overlay(), Menu { layer: 1, also: &[InputAction::Map, InputAction::Chronicle], ..default() }))
            .with_children(|overlay| {
                let [body, footer] = spawn_dialog(overlay, 1060.0, 6.0);
                overlay.commands().entity(body).with_children(|page| {
                    page.spawn(plan).with_children(|plan| {
                        let title = text("Plate XIV. The Whirling Straight Leviathan, laid open.", 19.0, INK);
                        plan.spawn((title, absolute([None, None, Some(26.0), Some(16.0)], default())));
                        for &(id, name, ref holds) in &map.labels {
                            let at = chart::to_image_fraction(map.marks[id].place) * 100.0;
                            let label = Node {
                                left: percent(at.x),
                                top: percent(at.y),
                                width: px(84),
                                padding: UiRect::top(px(38)),
                                margin: UiRect::new(px(-42), px(0), px(-24), px(0)),
                                border_radius: BorderRadius::all(px(8)),
                                ..absolute([None; 4], centred_column(-3.0))
                            };
                            let words = |words: String, size: f32| {
                                (
                                    text(words, size, PLAIN),
                                    TextLayout::no_wrap(),
                                    Node {
                                        padding: UiRect::horizontal(px(5)),
                                        border_radius: BorderRadius::all(px(6)),
                                        ..default()
                                    },
                                    BackgroundColor(colour(EARTH[0])),
                                )
                            };
                            let is_main = map.goal.map_or(map.marks[id].is_here, |goal| goal == id);
                            let mut label = plan.spawn((
                                label,
                                OrganLabel,
                                Focusable { is_main },
                                children![words(name.into(), 15.0)],
                            ));
                            if !holds.is_empty() {
                                label.with_child(words(holds.clone(), 14.0));
                            }
                            label.observe(move |_: On<Activated>, mut goal: ResMut<RouteGoal>| goal.0 = Some(id));
                        }
                    });
                });
                overlay.commands().entity(footer).with_children(|page| {
                    let route = if map.goal.is_some() {
                        &map.route.1
                    } else {
                        "Choose an organ, and the map marks the way that takes least breath."
                    };
                    page.spawn((text(route, 18.0, GOLD), Announced("notice")));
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
                        legend.spawn(italic(
                            format!("Dashes are veins. Arrows go one way. {found} found."),
                            16.0,
                            QUIET,
                        ));
                        legend.spawn(key_chip("Close", false, InputAction::Map));
                    });
                });
            });
    });
}

/// Shades the organ that has the focus, since the usual pale outline is lost on paper.
fn shade_focused_label(mut labels: Query<(Entity, &mut BackgroundColor), With<OrganLabel>>, focus: Res<InputFocus>) {
    for (label, mut background) in &mut labels {
        background
            .set_if_neq(BackgroundColor(colour(EARTH[3]).with_alpha(0.4 * f32::from(focus.get() == Some(label)))));
    }
}
