//! The plate under the header that shows the favourite, the prophecy and the omens.

use bevy::prelude::*;

use super::words::{describe_prophecy, describe_waiting};
use crate::art::palette::{VOID, WATER};
use crate::burrow::lore::Biography;
use crate::burrow::patronage::Favour;
use crate::content::Rulebook;
use crate::game::burrow::header::BurrowHeader;
use crate::game::burrow::patronage::ShownPatronage;
use crate::game::burrow::playhead::ShownHistory;
use crate::game::input_action::InputAction;
use crate::game::modes::SpectateMode;
use crate::game::screen::ScreenScoped;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};

/// The plate's width, in UI pixels.
const WIDTH: f32 = 270.0;

/// What the plate shows.
#[derive(Default, PartialEq)]
struct PatronStatus {
    favourite: Option<String>,
    /// Its wording, and how it stands.
    prophecy: Option<(String, String)>,
    waiting: Vec<String>,
    /// The button's label, and whether it stands out.
    button: Option<(String, bool)>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Burrow), spawn_status).add_systems(
        Update,
        (update_status, keep_under_header).run_if(in_state(Screen::Burrow)).in_set(FrameSet::Paint),
    );
}

fn spawn_status(mut commands: Commands) {
    let node = absolute([Some(12.0), Some(80.0), None, None], Node { align_items: AlignItems::Start, ..column(4.0) });
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<PatronStatus>::default(),
        node,
        LabelObstacle,
        ZIndex(-1),
        Pickable::IGNORE,
    ));
}

/// Moves the plate down when the header grows.
fn keep_under_header(
    header: Single<&ComputedNode, With<BuiltFrom<BurrowHeader>>>,
    mut plate: Single<&mut Node, With<BuiltFrom<PatronStatus>>>,
) {
    plate.reborrow().map_unchanged(|node| &mut node.top).set_if_neq(px(header.size.y * header.inverse_scale_factor));
}

/// Words the watcher's affairs. One who has only watched is shown a button and nothing else.
fn describe_status(patron: &ShownPatronage, shown: &ShownHistory, rulebook: &Rulebook) -> PatronStatus {
    let (patronage, rules) = (&patron.patronage, &rulebook.patron);
    let her = patronage.last_favourite().and_then(|id| Biography::of(shown.entries(), id));
    let fate = match patronage.favour {
        Favour::Vacant { .. } => ", dead",
        Favour::Departed(_) => ", gone to sea",
        _ => "",
    };
    let button = patron.view.as_ref().map(|view| match patronage.favour {
        Favour::Unclaimed if !view.possible_favourites(rules).is_empty() => ("Take a favourite".into(), true),
        Favour::Vacant { .. } => ("Pass on your favour".into(), true),
        _ if view.can_prophesy(rules) => ("Choose a prophecy".into(), true),
        _ => (format!("Omens: {}", patronage.omens_left(rules)), false),
    });
    let waiting = patronage.waiting.iter().filter(|_| patron.view.is_some());
    PatronStatus {
        favourite: her.map(|life| format!("Favourite: {}{fate}", life.spider.name)),
        prophecy: describe_prophecy(patronage, shown.latest().date.year(), rulebook),
        waiting: waiting.map(|omen| describe_waiting(*omen, shown.census(), rulebook)).collect(),
        button,
    }
}

/// Rebuilds the plate when what it shows has changed. Ambient mode has none.
fn update_status(
    node: Single<(Entity, &mut BuiltFrom<PatronStatus>)>,
    mut commands: Commands,
    (patron, shown, rulebook, mode): (Res<ShownPatronage>, ShownHistory, Res<Rulebook>, Res<State<SpectateMode>>),
) {
    let (node, mut showing) = node.into_inner();
    if !(patron.is_changed() || showing.is_added()) {
        return;
    }
    let status = if mode.is_ambient() { default() } else { describe_status(&patron, &shown, &rulebook) };
    showing.rebuild_if_changed(commands.entity(node), status, |node, status| {
        let prophecy = status.prophecy.iter().flat_map(|(words, standing)| [(words, PLAIN), (standing, WATER[6])]);
        let lines = status.favourite.iter().map(|words| (words, GOLD)).chain(prophecy);
        let lines = Vec::from_iter(lines.chain(status.waiting.iter().map(|words| (words, VOID[4]))));
        if !lines.is_empty() {
            node.spawn((plate(Node { width: px(WIDTH), ..column(1.0) }), Pickable::IGNORE)).with_children(|plate| {
                lines.into_iter().for_each(|(words, rgb)| _ = plate.spawn(text(words.clone(), 15.0, rgb)));
            });
        }
        match &status.button {
            Some((label, true)) => _ = node.spawn(button(label, InputAction::Omen)),
            Some((label, false)) => _ = node.spawn(key_chip(label, false, InputAction::Omen)),
            None => {}
        }
    });
}
