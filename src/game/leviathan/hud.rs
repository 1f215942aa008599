//! The dive's HUD: health, breath, air, the site's name, torches, gold and bandages.

use bevy::prelude::*;

use super::DiveViewSystems;
use super::ability_bar::ability_bar;
use super::current_site::CurrentSite;
use super::prompt::BreathAtStake;
use crate::action::air_supply::would_use_air_skin;
use crate::action::breath::{Breath, Waterlogged, Winded};
use crate::action::clock::{Clock, ROUND, TURN};
use crate::action::components::Player;
use crate::action::health::{Health, Ward};
use crate::action::items::inventory::{Inventory, PlayerItems};
use crate::action::items::torches::Torch;
use crate::action::sailor::Sailor;
use crate::action::site::Site;
use crate::art::icons::{Icon, TorchIcon};
use crate::art::palette::{ACID, DUSK, EARTH, WATER};
use crate::content::{AirQuality, Rulebook, Stat};
use crate::game::screen::{LocationLabel, ScreenScoped};
use crate::game::ui::*;
use crate::game::ui::{GivesWay, TouchButton};
use crate::game::{FrameSet, Screen};
use crate::leviathan::prose;

/// What the HUD's top-left panel shows: health, breath, and being winded or waterlogged.
#[derive(PartialEq)]
struct VitalsPanel {
    health: Health,
    breath: Breath,
    /// The rounds of breath that the labelled thing would take.
    at_stake: u32,
    /// The damage that would be shrugged off.
    ward: u32,
    /// Levels of being winded.
    winded: u32,
    /// Seconds until dry.
    waterlogged: Option<u32>,
}

/// What the HUD's bottom-left panel shows: torches, gold, weight, bandages and air skins.
#[derive(PartialEq)]
struct SuppliesPanel {
    torches: Vec<TorchIcon>,
    /// Seconds left of the lit torch, and its whole life, in thin air.
    burning: Option<(u32, u32)>,
    has_a_lamp: bool,
    gold: u32,
    /// Pounds carried, or 0 if they are no burden.
    weight: u32,
    bandages: u32,
    /// The full air skins, and all of them.
    air_skins: (u32, u32),
    /// Whether the Bandage button would use an air skin.
    would_use_a_skin: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Leviathan), spawn_hud).add_systems(
        Update,
        (update_vitals_panel, update_supplies_panel, lift_supplies_above_touch_buttons, update_site_title)
            .in_set(DiveViewSystems)
            .in_set(FrameSet::Paint),
    );
}

/// Spawns the empty panels of the dive's heads-up display, which the systems below fill.
fn spawn_hud(mut commands: Commands) {
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<CurrentSite>::default(),
        absolute([Some(0.0), Some(10.0), Some(0.0), None], centred_column(0.0)),
    ));
    let vitals =
        (BuiltFrom::<VitalsPanel>::default(), LabelObstacle, plate(Node { min_width: px(262), ..column(5.0) }));
    let corner = absolute([Some(14.0), Some(14.0), None, None], Node { align_items: AlignItems::Start, ..column(4.0) });
    commands.spawn((ScreenScoped, corner, Pickable::IGNORE, children![vitals, ability_bar()]));
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<SuppliesPanel>::default(),
        LabelObstacle,
        plate(absolute([Some(14.0), None, None, Some(14.0)], row(12.0))),
    ));
}

/// Lifts the supplies panel above the touch buttons if it has grown wide enough to reach them.
fn lift_supplies_above_touch_buttons(
    kit: Single<(&mut Node, &ComputedNode, &UiGlobalTransform), With<BuiltFrom<SuppliesPanel>>>,
    buttons: Query<(&ComputedNode, &UiGlobalTransform, &InheritedVisibility), With<TouchButton>>,
) {
    let (mut node, size, place) = kit.into_inner();
    let reach = ui_rect_of((size, place)).max.x + 4.0;
    let shown = buttons.iter().filter(|button| button.2.get()).map(|(size, place, _)| ui_rect_of((size, place)));
    let bottom =
        px(14.0 + shown.filter(|button| button.min.x < reach).map(|button| button.height()).fold(0.0, f32::max));
    if node.bottom != bottom {
        node.bottom = bottom;
    }
}

/// Shows the current site's name and subtitle at the top of the screen, and in the window's title.
fn update_site_title(
    node: Single<(Entity, &mut BuiltFrom<CurrentSite>)>,
    mut commands: Commands,
    sites: Query<&Site>,
    here: Res<CurrentSite>,
) {
    let (node, mut showing) = node.into_inner();
    showing.rebuild_if_changed(commands.entity(node), *here, |node, here| {
        let (name, subtitle) = match here.0.and_then(|organ| sites.get(organ).ok()) {
            Some(site) => (format!("The {}", site.place.name()), prose::site_subtitle(site.place, site.id)),
            None => ("The Open Sea".into(), "and a long way up"),
        };
        node.commands().insert_resource(LocationLabel(name.clone()));
        let ornament = |ends: FlexDirection| {
            (Node { flex_direction: ends, ..row(0.0) }, children![horizontal_rule(px(60), GOLD), diamond(GOLD)])
        };
        node.spawn((
            GivesWay::default(),
            row(14.0),
            children![
                ornament(FlexDirection::Row),
                (text(name, 38.0, BRIGHT), text_shadow()),
                ornament(FlexDirection::RowReverse)
            ],
        ));
        node.spawn((GivesWay::default(), italic(subtitle, 18.0, PLAIN), text_shadow()));
    });
}

/// Rebuilds the health, breath and air panel when its values change.
fn update_vitals_panel(
    node: Single<(Entity, &mut BuiltFrom<VitalsPanel>)>,
    explorer: Single<(&Health, &Breath, &Winded, Option<&Waterlogged>, Option<&Ward>), With<Player>>,
    mut commands: Commands,
    (at_stake, rulebook): (Res<BreathAtStake>, Res<Rulebook>),
) {
    let (node, mut showing) = node.into_inner();
    let (&health, &breath, winded, waterlogged, ward) = *explorer;
    let vitals = VitalsPanel {
        health,
        breath,
        winded: winded.levels,
        at_stake: at_stake.0,
        ward: ward.map_or(0, |ward| ward.0),
        waterlogged: waterlogged.map(|wet| wet.rounds * ROUND as u32),
    };
    showing.rebuild_if_changed(
        commands.entity(node),
        vitals,
        |plate, &VitalsPanel { winded, waterlogged, at_stake, ward, .. }| {
            let mut meter = |label: &str, icons: Vec<Icon>, figure: String| {
                plate.spawn(row(1.0)).with_children(|row| {
                    row.spawn((
                        text(label, 16.0, PLAIN),
                        Node { min_width: px(56), margin: UiRect::right(px(4)), ..default() },
                    ));
                    for each in icons {
                        row.spawn(icon(each));
                    }
                    row.spawn((
                        text(figure, 16.0, QUIET),
                        Node { margin: UiRect::left(Val::Auto), padding: UiRect::left(px(8)), ..default() },
                    ));
                });
            };
            meter(
                "Health",
                (0..health.max.div_ceil(4))
                    .map(|heart| Icon::Heart(health.now.saturating_sub(heart * 4).min(4) as u8))
                    .collect(),
                if ward > 0 { format!("{} + {ward}", health.now) } else { health.now.to_string() },
            );
            meter(
                "Breath",
                (0..breath.con)
                    .map(|round| match round < breath.left {
                        true if round + at_stake >= breath.left => Icon::BubbleAtStake,
                        is_full => Icon::Bubble { is_full },
                    })
                    .collect(),
                if at_stake > 0 { format!("{} − {at_stake}", breath.left) } else { breath.left.to_string() },
            );
            plate.spawn(horizontal_rule(percent(100), DUSK[4]));

            let (air, means, rgb) = match breath.air {
                AirQuality::Good => ("Good air", "slowly heals, relights torches", WATER[6]),
                AirQuality::Thin => ("Thin air", "flames die, fights wind you", ACID[5]),
                AirQuality::None if breath.is_drowning => ("Drowning", "get to air now", ALARM),
                AirQuality::None if breath.left == 0 => ("No breath", "you may drown at any time", ALARM),
                AirQuality::None => ("No air", "holding your breath", ALARM),
            };
            let spread = || Node { justify_content: JustifyContent::SpaceBetween, ..row(10.0) };
            plate.spawn((
                spread(),
                children![
                    (row(5.0), children![icon(breath.air.into()), text(air, 18.0, rgb)]),
                    italic(means, 14.0, QUIET)
                ],
            ));
            if winded > 0 {
                let rules = &rulebook.play.air;
                let cost = "your blows glance more";
                plate.spawn((
                    spread(),
                    children![
                        text(format!("Winded {winded} of {}", rules.max_winded), 16.0, EARTH[7]),
                        italic(cost, 14.0, QUIET)
                    ],
                ));
            }
            if let Some(seconds) = waterlogged.filter(|_| breath.air != AirQuality::None) {
                plate.spawn((
                    spread(),
                    children![
                        text("Waterlogged", 16.0, WATER[5]),
                        italic(format!("slow and dark for {seconds} s"), 14.0, QUIET)
                    ],
                ));
            }
        },
    );
}

/// Rebuilds the torches, gold and bandages panel when its values change.
fn update_supplies_panel(
    node: Single<(Entity, &mut BuiltFrom<SuppliesPanel>)>,
    (explorer, haul): (Single<(&Sailor, &Breath, Option<&Inventory>), With<Player>>, PlayerItems),
    mut commands: Commands,
    torches: Query<&Torch>,
    clock: Res<Clock>,
) {
    let (node, mut showing) = node.into_inner();
    let (explorer, breath, carried) = *explorer;
    let carried = || torches.iter_many(carried.into_iter().flat_map(RelationshipTarget::iter));
    let look = |torch: &Torch| match torch {
        _ if torch.is_burnt_out() => TorchIcon::Spent,
        Torch { is_lit: true, .. } => TorchIcon::Lit,
        Torch { is_wet: true, .. } => TorchIcon::Wet,
        _ => TorchIcon::Fresh,
    };
    let burning = carried().filter(|torch| torch.is_lit).find_map(|torch| torch.turns);
    let burning = burning
        .map(|(life, left)| ((left as f32 * TURN - clock.seconds_into_period(TURN)).ceil() as u32, life * TURN as u32));
    let kit = SuppliesPanel {
        torches: carried().map(look).collect(),
        burning,
        has_a_lamp: haul.stats().has(Stat::Lamp),
        gold: haul.gold(),
        weight: if haul.weight_per_sailor() > 0.0 { haul.stats().weight } else { 0 },
        bandages: explorer.bandages,
        air_skins: (haul.party.air_skins, haul.party.air_skins + haul.party.empty_skins),
        would_use_a_skin: would_use_air_skin(breath, &haul.party),
    };
    showing.rebuild_if_changed(commands.entity(node), kit, |plate, kit| {
        let has = |look: TorchIcon| kit.torches.contains(&look);
        let (flame, share) = match kit.burning {
            Some((left, life)) => (format!("{}:{:02}", left / 60, left % 60), left as f32 / life as f32),
            None if has(TorchIcon::Lit) => ("Bright".into(), 1.0),
            None if kit.has_a_lamp => ("Lamp".into(), 1.0),
            None if has(TorchIcon::Wet) => ("Wet".into(), 0.0),
            None if has(TorchIcon::Fresh) => ("Unlit".into(), 0.0),
            None if kit.torches.is_empty() => ("No torch".into(), 0.0),
            None => ("Spent".into(), 0.0),
        };
        let figure = |figure: String, under: String| {
            (column(-2.0), children![text(figure, 24.0, EARTH[7]), with_key_names(italic(under, 14.0, QUIET))])
        };
        let divider = || (Node { width: px(1), height: px(36), ..default() }, BackgroundColor(colour(DUSK[4])));
        let torches = kit.torches.clone().into_iter().map(|look| icon(Icon::Torch(look)));
        plate.spawn((row(0.0), Children::spawn(SpawnIter(torches))));
        plate.spawn((column(2.0), children![text(flame, 22.0, EARTH[7]), gauge(72.0, share, GOLD)]));
        plate.spawn(divider());
        let weight = if kit.weight > 0 { format!("gold, {} lb", kit.weight) } else { "gold".into() };
        plate.spawn((row(7.0), children![icon(Icon::Coins), figure(kit.gold.to_string(), weight)]));
        plate.spawn(divider());
        let [for_bandages, for_air] = if kit.would_use_a_skin { ["", " ({Bandage?})"] } else { [" ({Bandage?})", ""] };
        plate.spawn((
            row(7.0),
            children![icon(Icon::Bandage), figure(kit.bandages.to_string(), format!("bandages{for_bandages}"))],
        ));
        if let (full, all @ 1..) = kit.air_skins {
            plate.spawn(divider());
            plate.spawn((
                row(7.0),
                children![icon(Icon::AirSkin), figure(format!("{full}/{all}"), format!("air{for_air}"))],
            ));
        }
    });
}
