//! The UI at sea: the choice of sailor, each sign's caption, and the state of the fight with the beast.

use bevy::prelude::*;

use super::SeaCommandQueue;
use crate::action::sailor::Sailor;
use crate::art::leviathan::sailor::{self, Outfit};
use crate::art::palette::{Rgb, WATER};
use crate::content::Rulebook;
use crate::game::input::{MenuNavigation, RequestedActions};
use crate::game::input_action::{InputAction, InputDevice};
use crate::game::menu_stack::MenuStack;
use crate::game::modes::SeaPhase;
use crate::game::screen::ScreenScoped;
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::ui::{PLAIN, span};
use crate::game::{FrameSet, Screen};
use crate::leviathan::prose;
use crate::leviathan::sea::{ChasePhase, CrewStatus, EntryMethod, SeaChase, SeaCommand};
use crate::rules::words::{capitalised, with_article};
use crate::save::{Cabin, WorldRules};

/// How many sailors' cards stand side by side.
const CARD_COLUMNS: u16 = 3;

/// What the sea panel shows: phase, highlighted sailor, beast's hit points, crew aboard and inside, input device,
/// and how many trades are open.
#[derive(PartialEq)]
struct SeaPanelState(ChasePhase, usize, i32, [usize; 2], InputDevice, usize);

/// The index of the sailor card that is highlighted.
#[derive(Resource, Default)]
struct HighlightedSailor(usize);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HighlightedSailor>().add_systems(OnEnter(Screen::Sea), spawn_sea_ui).add_systems(
        Update,
        (
            choose_sailor.run_if(|sheets: Res<MenuStack>| sheets.is_empty()).in_set(FrameSet::Advance),
            update_sea_panel.in_set(FrameSet::Paint),
        )
            .run_if(in_state(SeaPhase::Chase)),
    );
}

/// Spawns the menu button, the house rules' label and the empty bottom panel.
fn spawn_sea_ui(mut commands: Commands, rules: Res<WorldRules>) {
    let corner = absolute([None, Some(12.0), Some(12.0), None], row(10.0));
    let house = rules.house.as_ref().map_or(String::new(), |file| format!("Under {}", file.label()));
    let house = (italic(house, 15.0, GOLD), text_shadow());
    commands.spawn((ScreenScoped, corner, children![house, key_chip("Menu", false, InputAction::Pause)]));
    let node = Node { justify_content: JustifyContent::End, ..centred_column(8.0) };
    commands.spawn((
        ScreenScoped,
        BuiltFrom::<SeaPanelState>::default(),
        absolute([Some(0.0), None, Some(0.0), Some(14.0)], node),
        Pickable::IGNORE,
    ));
}

/// Queues the choice of the sailor at this place in the crew, or says how they are won.
fn choose_if_open(
    In(place): In<usize>,
    (mut orders, mut toasts): (ResMut<SeaCommandQueue>, ResMut<Toasts>),
    (chase, cabin, settings, rulebook): (Res<SeaChase>, Res<Cabin>, Res<Settings>, Res<Rulebook>),
) {
    let trade = chase.crew[place].0.trade;
    if cabin.open_trades(&rulebook, settings.opens_all_sailors).contains(&trade) {
        orders.0.push(SeaCommand::Choose(place));
    } else {
        toasts.show(format!("{} Or open every sailor in the settings.", how_to_win(&rulebook.trades[&trade].name)));
    }
}

fn how_to_win(trade: &str) -> String {
    format!("Bring {} out of a beast alive, to dive as one.", with_article(trade))
}

/// Moves the highlight between the sailor cards, and queues the choice on confirm.
fn choose_sailor(
    (mut commands, mut pointed): (Commands, ResMut<HighlightedSailor>),
    mut leaning: MenuNavigation,
    (chase, asked, rulebook): (Res<SeaChase>, Res<RequestedActions>, Res<Rulebook>),
) {
    let step = leaning.just_pushed().map_or(0, |way| way.x as isize + way.y as isize * CARD_COLUMNS as isize);
    let on_offer = chase.on_offer(&rulebook).len();
    pointed.0 =
        pointed.0.checked_add_signed(step).filter(|place| *place < on_offer).unwrap_or(pointed.0).min(on_offer - 1);
    if chase.phase == ChasePhase::Choosing
        && (asked.contains(&InputAction::Confirm) || asked.contains(&InputAction::Dodge))
    {
        commands.run_system_cached_with(choose_if_open, pointed.0);
    }
}

/// A pressable card with a sailor's portrait, name, trade, weapon, skill and flaw.
fn sailor_card(
    sailor: &Sailor,
    [is_pointed_at, is_open]: [bool; 2],
    rulebook: &Rulebook,
    images: &mut Assets<Image>,
) -> impl Bundle + use<> {
    let trade = &rulebook.trades[&sailor.trade];
    let line = |name: &str, means: &str, rgb: Rgb| {
        (text(format!("{}: ", capitalised(name)), 14.0, rgb), children![span(means.to_owned(), 14.0, PLAIN)])
    };
    let name = (
        text(sailor.name.clone(), 18.0, if is_open { BRIGHT } else { QUIET }),
        children![span(format!(", {}", trade.name), 18.0, GOLD)],
    );
    let words = children![
        name,
        line(&trade.arm.name, &trade.arm.means, BRIGHT),
        line(&trade.skill.name, &trade.skill.means, WATER[6]),
        if is_open {
            line(&trade.flaw.name, &trade.flaw.means, ALARM)
        } else {
            line("locked", &how_to_win(&trade.name), GOLD)
        }
    ];
    let figure = children![
        canvas_image(images, &sailor::portrait(Outfit::of(sailor, rulebook)), 2),
        text(format!("{} health", sailor.hit_points), 14.0, ALARM),
        text(format!("{} breath", sailor.con), 14.0, WATER[6])
    ];
    (
        button_frame(is_pointed_at, row(8.0)),
        Outline::new(px(2), px(1), colour(BRIGHT).with_alpha(f32::from(is_pointed_at))),
        children![
            (Node { flex_shrink: 0.0, ..centred_column(0.0) }, Pickable::IGNORE, figure),
            (filling_column(1.0), Pickable::IGNORE, words)
        ],
    )
}

/// Rebuilds the bottom panel's caption, health bar and buttons when its state changes.
fn update_sea_panel(
    node: Single<(Entity, &mut BuiltFrom<SeaPanelState>)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (chase, pointed, rulebook, device): (Res<SeaChase>, Res<HighlightedSailor>, Res<Rulebook>, Res<InputDevice>),
    (cabin, settings): (Res<Cabin>, Res<Settings>),
) {
    let open = cabin.open_trades(&rulebook, settings.opens_all_sailors);
    let (node, mut showing) = node.into_inner();
    let counts = [CrewStatus::Aboard, CrewStatus::Inside]
        .map(|wanted| chase.crew.iter().filter(|(_, fate)| *fate == wanted).count());
    showing.rebuild_if_changed(
        commands.entity(node),
        SeaPanelState(chase.phase, pointed.0, chase.hit_points.0, counts, *device, open.len()),
        |node, _| {
            let sea = prose::sea_captions();
            let words = match (chase.phase, chase.entrance) {
                (ChasePhase::Choosing, _) => "There is gold in the Leviathan, and somebody must go in after it. Who?",
                (ChasePhase::Wreckage, _) => &sea.wreckage,
                (ChasePhase::Rumble, _) => &sea.rumble,
                (ChasePhase::Spoor, _) => &sea.spoor,
                (ChasePhase::Whirlpool, _) => &sea.whirlpool,
                (_, None) => &sea.rises,
                (_, Some(EntryMethod::Leapt)) => &sea.leaps,
                (_, Some(EntryMethod::Swallowed)) => &sea.engulfs,
                (_, Some(EntryMethod::SlewTheBeast)) => &sea.slain,
            };
            node.spawn(plate(centred_column(8.0))).with_children(|plate| {
                plate.spawn((italic(words, 21.0, BRIGHT), Announced("notice")));
                if chase.phase == ChasePhase::BeastIsUp {
                    let (dies_at, (now, whole)) = (rulebook.leviathan.beast.dies_at, chase.hit_points);
                    let tally = format!(
                        "{} aboard, {} swallowed alive. Leap before the last goes, and you need no luck to live.",
                        counts[0], counts[1]
                    );
                    let life = gauge(200.0, (now - dies_at) as f32 / (whole - dies_at) as f32, ALARM);
                    plate.spawn((
                        row(10.0),
                        children![text("The Leviathan", 16.0, ALARM), life, text(tally, 16.0, QUIET)],
                    ));
                }
                if chase.phase == ChasePhase::Choosing {
                    let grid = Node { width: vw(94), max_width: px(1210), ..grid(CARD_COLUMNS, 8.0) };
                    plate.spawn(grid).with_children(|grid| {
                        for (place, sailor) in chase.on_offer(&rulebook).enumerate() {
                            grid.spawn(sailor_card(
                                sailor,
                                [place == pointed.0, open.contains(&sailor.trade)],
                                &rulebook,
                                &mut images,
                            ))
                            .observe(move |_: On<Activated>, mut commands: Commands| {
                                commands.run_system_cached_with(choose_if_open, place)
                            });
                        }
                    });
                } else if chase.phase < ChasePhase::BeastIsUp {
                    plate.spawn(text(
                        "When it rises, leap late: only the crew swallowed before you can be found inside.",
                        16.0,
                        GOLD,
                    ));
                }
                plate.spawn(row(10.0)).with_children(|row| match chase.phase {
                    ChasePhase::Choosing if *device == InputDevice::Touch => {}
                    ChasePhase::Choosing => {
                        row.spawn(control_hint(InputAction::Move, "point"));
                        row.spawn(control_hint(InputAction::Confirm, "choose"));
                    }
                    ChasePhase::BeastIsUp => {
                        row.spawn(button("Harpoon it as it rears", InputAction::Thrust));
                        row.spawn(button("Leap in", InputAction::Dodge));
                    }
                    ChasePhase::Over => {}
                    _ => {
                        // A pad's own button for confirming would also leap.
                        let skip = if *device == InputDevice::Pad { InputAction::Map } else { InputAction::Confirm };
                        row.spawn(key_chip("Skip to the inside", false, skip));
                    }
                });
            });
        },
    );
}
