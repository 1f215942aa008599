//! Holds time for a moment when the dice of a fight that matters have settled, and offers to throw them again.

use bevy::prelude::*;

use crate::burrow::patronage::{PatronChoice, Patronage};
use crate::burrow::{HistoryEvent, Omen, SpiderFight, SpiderRef};
use crate::content::{OmenKind, Rulebook};
use crate::game::burrow::PANEL_SIZES;
use crate::game::burrow::layout::AboveBar;
use crate::game::burrow::patronage::{PatronSystems, ShownPatronage, make_choice};
use crate::game::burrow::playhead::{Playhead, ShownHistory};
use crate::game::input::RequestedActions;
use crate::game::input_action::InputAction;
use crate::game::modes::{BurrowFocus, TimeMode};
use crate::game::screen::ScreenScoped;
use crate::game::ui::*;
use crate::game::{FrameSet, Screen};
use crate::rules::Roll;

/// Seconds for which time holds.
const HOLD_SECONDS: f32 = 4.0;
/// A new throw is offered only if it has at least this chance of ending otherwise.
const LEAST_CHANCE: f64 = 0.15;

/// The next fight of this season whose dice the watcher may have thrown again.
#[derive(Resource, Default)]
pub(super) struct RethrowOffer {
    /// Its entry, the omen, and the words of the offer.
    fight: Option<(usize, Omen, String)>,
    /// The seconds for which time has held for it.
    held: f32,
}

impl RethrowOffer {
    /// Whether time is holding for the offer.
    pub(super) fn is_shown(&self, playhead: &Playhead) -> bool {
        self.fight.is_some() && playhead.seconds_to_stop().is_some_and(|seconds| seconds < 0.001)
    }
}

/// The words of the offer on screen, if there is one.
#[derive(PartialEq)]
struct OfferPrompt(Option<String>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RethrowOffer>()
        .add_systems(OnEnter(Screen::Burrow), spawn_prompt)
        .add_systems(
            Update,
            (find_offer.run_if(resource_changed::<ShownPatronage>), hold_for_an_answer).chain().in_set(PatronSystems),
        )
        .add_systems(Update, update_prompt.run_if(in_state(Screen::Burrow)).in_set(FrameSet::Paint));
}

/// Looks for the season's next fight, and offers it if it concerns the favourite's life or the throne.
fn find_offer(
    mut offer: ResMut<RethrowOffer>,
    (patron, shown, rulebook): (Res<ShownPatronage>, ShownHistory, Res<Rulebook>),
) {
    let (entries, rules) = (&shown.annals.entries, &rulebook.patron);
    let to_come =
        (shown.entries().len()..entries.len()).take_while(|&it| entries[it].chapter() == shown.latest().chapter());
    let mut fights = to_come.filter_map(|index| match &entries[index].happening {
        HistoryEvent::Fought(fight) => Some((index, fight)),
        _ => None,
    });
    let can_send = patron.patronage.has_taken_a_hand() && patron.patronage.omens_left(rules) > 0 && !patron.is_rewound;
    let fight = fights.next().filter(|_| can_send).and_then(|(index, fight)| {
        let is_second_throw = entries[index - 1].happening.struck_omen(OmenKind::Rethrow).is_some();
        let before = Patronage::after(&entries[..index], rules);
        let her = fight.dead().find(|who| before.favourite() == Some(who.id));
        let underdog =
            her.or(fight.dead().next().filter(|_| fight.defender.who.is_queen)).filter(|_| !is_second_throw)?;
        let omen = Omen { kind: OmenKind::Rethrow, target: before.fights_this_season };
        Some((index, omen, describe_offer(fight, underdog, rulebook.spiders.fight)?))
    });
    if offer.fight != fight {
        *offer = RethrowOffer { fight, held: 0.0 };
    }
}

/// Says who is about to die, and her odds on a new throw. Returns `None` if they are not worth an omen.
fn describe_offer(fight: &SpiderFight, underdog: &SpiderRef, die: Roll) -> Option<String> {
    let wins = fight.possible_throws(die).filter(|(throw, _)| throw.is_won_by(underdog.id));
    let chance: f64 = wins.map(|(_, chance)| chance).sum();
    (chance >= LEAST_CHANCE).then(|| {
        format!(
            "{} is about to die. Her chance, if you throw again: 0% to {:.0}%",
            underdog.titled_name(),
            100.0 * chance
        )
    })
}

/// Stops playback in the offered fight until it is answered or its time is up. A pause or lockstep waits for ever.
fn hold_for_an_answer(
    mut commands: Commands,
    (mut offer, mut playhead): (ResMut<RethrowOffer>, ResMut<Playhead>),
    (asked, time, mode, focus): (Res<RequestedActions>, Res<Time>, Res<State<TimeMode>>, Res<State<BurrowFocus>>),
) {
    if let Some((_, omen, _)) =
        offer.fight.as_ref().filter(|_| offer.is_shown(&playhead) && *focus != BurrowFocus::Patron)
    {
        if asked.contains(&InputAction::Omen) {
            commands.run_system_cached_with(make_choice, PatronChoice::Omen(*omen));
        } else if asked.contains(&InputAction::Next) {
            offer.held = HOLD_SECONDS;
        } else if !playhead.is_paused && !mode.is_lockstep() {
            offer.held += time.delta_secs();
        }
    }
    playhead.stop_in = offer.fight.as_ref().filter(|_| offer.held < HOLD_SECONDS).map(|(entry, ..)| *entry);
}

fn spawn_prompt(mut commands: Commands) {
    let node = absolute([Some(0.0), None, Some(PANEL_SIZES.x), Some(PANEL_SIZES.y)], centred_column(0.0));
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<OfferPrompt>::default(),
        node,
        AboveBar(14.0),
        GlobalZIndex(2),
        Pickable::IGNORE,
    ));
}

/// Shows the offer while time holds for it.
fn update_prompt(
    node: Single<(Entity, &mut BuiltFrom<OfferPrompt>)>,
    mut commands: Commands,
    (offer, playhead): (Res<RethrowOffer>, Res<Playhead>),
) {
    let (node, mut showing) = node.into_inner();
    let words = offer.fight.as_ref().filter(|_| offer.is_shown(&playhead)).map(|(.., words)| words.clone());
    showing.rebuild_if_changed(commands.entity(node), OfferPrompt(words), |node, prompt| {
        let Some(words) = prompt.0.clone() else { return };
        let answers = children![
            button("Spend an omen: throw again", InputAction::Omen),
            button("Let it stand", InputAction::Next)
        ];
        let contents = children![(text(words, 19.0, BRIGHT), Announced("notice")), (row(10.0), answers)];
        node.spawn((plate(centred_column(6.0)), LabelObstacle, contents)).insert(BorderColor::all(colour(GOLD)));
    });
}
