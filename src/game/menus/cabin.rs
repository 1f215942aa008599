//! The cabin, with its shelves of relics, its wall of the dead and its records, and the list of feats.

use bevy::prelude::*;

use super::{MenuPage, OpensMenu, menu_header};
use crate::art::leviathan::sailor::{self, Outfit};
use crate::art::palette::EARTH;
use crate::art::relics;
use crate::content::{FEATS, RelicKind, Rulebook, TradeId};
use crate::game::ui::*;
use crate::rules::words::{capitalised, counted};
use crate::save::{Cabin, Keepsake};

/// How many relics stand on one shelf.
const SHELF_LENGTH: usize = 12;
/// How many shelves the cabin has.
const SHELVES: usize = 2;
/// How many of the dead hang on the wall.
const PORTRAITS: usize = 5;

/// The relics that have been brought up, latest first.
fn shelved(cabin: &Cabin) -> impl Iterator<Item = RelicKind> {
    cabin.0.iter().rev().filter_map(|it| if let Keepsake::Shelved(relic) = it { Some(*relic) } else { None })
}

/// A plank with relics standing on it.
fn shelf(relics: &[RelicKind], images: &mut Assets<Image>) -> impl Bundle + use<> {
    let pictures = Vec::from_iter(relics.iter().map(|relic| canvas_image(images, &relics::portrait(*relic), 2)));
    let border = UiRect::bottom(px(7));
    let node = Node {
        flex_grow: 1.0,
        min_height: px(44),
        border,
        align_items: AlignItems::End,
        padding: UiRect::horizontal(px(10)),
        ..row(12.0)
    };
    (
        node,
        BorderColor::all(colour(EARTH[4])),
        BackgroundColor(colour(EARTH[1])),
        Children::spawn(SpawnIter(pictures.into_iter())),
    )
}

/// The shelf of the latest relics, with a button that opens the cabin.
pub(super) fn cabin_shelf(cabin: &Cabin, images: &mut Assets<Image>) -> impl Bundle + use<> {
    let latest = Vec::from_iter(shelved(cabin).take(SHELF_LENGTH));
    let node = Node { width: percent(100), ..row(10.0) };
    (node, children![shelf(&latest, images), (chip("The cabin", false), OpensMenu(MenuPage::Cabin))])
}

/// A line on all the dives of one trade.
fn record_of(trade: TradeId, cabin: &Cabin) -> String {
    let dives = Vec::from_iter(cabin.0.iter().filter_map(|keepsake| match *keepsake {
        Keepsake::Dive { trade: own, has_escaped, score, .. } if own == trade => Some((has_escaped, score)),
        _ => None,
    }));
    let escapes = dives.iter().filter(|(has_escaped, _)| *has_escaped).count();
    match dives.iter().map(|(_, score)| score).max() {
        Some(best) => format!("Came up {escapes} of {} · best {best}", dives.len()),
        None => "Has not dived".into(),
    }
}

/// Fills the page with the cabin.
pub(super) fn build_cabin_page(
    In(page): In<Entity>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (cabin, rulebook): (Res<Cabin>, Res<Rulebook>),
) {
    let (relics, open) = (Vec::from_iter(shelved(&cabin)), cabin.open_trades(&rulebook, false));
    let dead = Vec::from_iter(cabin.0.iter().rev().filter_map(|keepsake| match keepsake {
        Keepsake::Mourned { sailor, epitaph } if rulebook.trades.contains_key(&sailor.trade) => Some((sailor, epitaph)),
        _ => None,
    }));
    let some = |count: usize, noun: &str| if count == 0 { format!("no {noun} yet") } else { counted(count, noun) };
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header("The cabin"));
        page.spawn(heading(&format!("The shelves: {}", some(relics.len(), "relic")), 13.0, GOLD));
        for nth in 0..SHELVES {
            let those = relics.chunks(SHELF_LENGTH).nth(nth).unwrap_or_default();
            page.spawn((Node { width: percent(100), ..default() }, children![shelf(those, &mut images)]));
        }
        page.spawn(heading(&format!("The wall: {}", some(dead.len(), "portrait")), 13.0, GOLD));
        page.spawn((
            Node { padding: UiRect::all(px(8)), min_height: px(44), ..grid(PORTRAITS as u16, 7.0) },
            BackgroundColor(colour(EARTH[1])),
        ))
        .with_children(|wall| {
            for (sailor, epitaph) in dead.into_iter().take(PORTRAITS) {
                let picture = canvas_image(&mut images, &sailor::portrait(Outfit::of(sailor, &rulebook)), 2);
                let frame = Node { border: UiRect::all(px(3)), padding: UiRect::axes(px(6), px(2)), ..default() };
                wall.spawn((
                    centred_column(1.0),
                    children![
                        (
                            frame,
                            BorderColor::all(colour(EARTH[6])),
                            BackgroundColor(colour(EARTH[0])),
                            children![picture]
                        ),
                        text(sailor.name.clone(), 16.0, BRIGHT),
                        (italic(epitaph.clone(), 14.0, PLAIN), centred_text()),
                    ],
                ));
            }
        });
        page.spawn(heading("The records", 13.0, GOLD));
        page.spawn(grid(3, 7.0)).with_children(|grid| {
            for (&id, trade) in &rulebook.trades {
                let record = if open.contains(&id) { record_of(id, &cabin) } else { "Not yet rescued".into() };
                grid.spawn((
                    row(8.0),
                    children![text(capitalised(&trade.name), 17.0, BRIGHT), italic(record, 15.0, QUIET)],
                ));
            }
        });
    });
}

/// Fills the page with every feat, and marks those that have been won.
pub(super) fn build_feats_page(In(page): In<Entity>, mut commands: Commands, cabin: Res<Cabin>) {
    let is_won = |id| cabin.0.contains(&Keepsake::Feat(id));
    commands.entity(page).with_children(|page| {
        page.spawn(menu_header(&format!(
            "Feats: {} of {}",
            FEATS.keys().filter(|id| is_won(**id)).count(),
            FEATS.len()
        )));
        page.spawn(grid(3, 7.0)).with_children(|grid| {
            for (&id, feat) in FEATS.iter() {
                let (title, rgb) =
                    if is_won(id) { (format!("{}: won", feat.name), GOLD) } else { (feat.name.clone(), PLAIN) };
                grid.spawn((column(0.0), children![text(title, 17.0, rgb), italic(feat.means.clone(), 14.0, QUIET)]));
            }
        });
    });
}
