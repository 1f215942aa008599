//! The port between a voyage's beasts, and the page that ends the voyage.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use crate::action::sailor::Sailor;
use crate::art::leviathan::sailor::{self, Outfit};
use crate::art::palette::WATER;
use crate::art::relics;
use crate::campaign::voyage::{Hand, PortOrder, Voyage};
use crate::content::{BeastAge, Rulebook};
use crate::game::audio::PlaySound;
use crate::game::input::action_requested;
use crate::game::input_action::InputAction;
use crate::game::leviathan::BurrowLegacy;
use crate::game::modes::SeaPhase;
use crate::game::screen::{LocationLabel, WorldSeed, go_to_screen};
use crate::game::settings::Settings;
use crate::game::ui::*;
use crate::game::world_rules::{apply_chosen_rules, randomise_world};
use crate::game::{FrameSet, Screen};
use crate::rules::words::{capitalised, counted, join_with_and};
use crate::save::{Cabin, WorldRules};

type Spawner<'a, 'w> = &'a mut RelatedSpawnerCommands<'w, ChildOf>;

/// Makes a button give this order.
#[derive(Component)]
struct GivesOrder(PortOrder);

pub(super) fn plugin(app: &mut App) {
    let leave = (randomise_world, go_to_screen(Screen::Title)).run_if(action_requested(InputAction::Quit));
    app.add_observer(give_order).add_systems(OnEnter(SeaPhase::Port), spawn_port).add_systems(
        Update,
        (leave.in_set(FrameSet::Advance), update_port.in_set(FrameSet::Paint)).run_if(in_state(SeaPhase::Port)),
    );
}

/// A system that fits out a new voyage from the current seed, under the player's chosen rules, and goes to its port.
pub fn begin_voyage(world: &mut World) {
    world.run_system_cached(apply_chosen_rules).expect("the settings are there");
    let rulebook = world.resource::<WorldRules>().rulebook().expect("these rules have been read before");
    let trades = world.resource::<Cabin>().open_trades(&rulebook, world.resource::<Settings>().opens_all_sailors);
    let seed = world.resource::<WorldSeed>().0.clone();
    world.resource_mut::<WorldRules>().voyage = Some(Voyage::new(seed, trades, &rulebook));
    world.resource_mut::<NextState<Screen>>().set(Screen::Sea);
    world.resource_mut::<NextState<SeaPhase>>().set(SeaPhase::Port);
}

fn spawn_port(mut commands: Commands) {
    commands.insert_resource(LocationLabel("In Port".into()));
    let menu = Menu { layer: 1, ..default() };
    commands.spawn((BuiltFrom::<Voyage>::default(), DespawnOnExit(SeaPhase::Port), overlay(), menu));
}

/// Carries out a button's order, or says why it cannot be. Sailing goes to the strait's burrow.
fn give_order(
    pressed: On<Activated>,
    buttons: Query<&GivesOrder>,
    mut commands: Commands,
    (mut rules, mut toasts, rulebook): (ResMut<WorldRules>, ResMut<Toasts>, Res<Rulebook>),
) {
    let Ok(&GivesOrder(order)) = buttons.get(pressed.0) else { return };
    let Some(voyage) = &mut rules.voyage else { return };
    match (voyage.give_order(order, &rulebook), &voyage.strait) {
        (Err(cause), _) => toasts.show(cause.into()),
        (_, Some(strait)) => {
            commands.insert_resource(WorldSeed(strait.seed.clone()));
            commands.remove_resource::<BurrowLegacy>();
            commands.set_state(Screen::Burrow);
        }
        _ if matches!(order, PortOrder::Buy(_) | PortOrder::Sell(_) | PortOrder::Hire) => {
            commands.trigger(PlaySound::new("coins"))
        }
        _ => {}
    }
}

/// Rebuilds the page when the voyage changes.
fn update_port(
    node: Single<(Entity, &mut BuiltFrom<Voyage>)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (rules, rulebook): (Res<WorldRules>, Res<Rulebook>),
) {
    let ((node, mut showing), Some(voyage)) = (node.into_inner(), rules.voyage.clone()) else { return };
    showing.rebuild_if_changed(commands.entity(node), voyage, |overlay, voyage| {
        let [body, footer] = spawn_dialog(overlay, 1120.0, 6.0);
        let age = voyage.age(&rulebook).filter(|_| !voyage.crew.is_empty());
        overlay.commands().entity(body).with_children(|page| match age {
            Some(_) => spawn_quayside(page, voyage, &rulebook, &mut images),
            None => spawn_ending(page, voyage, &rulebook, &mut images),
        });
        overlay.commands().entity(footer).with_children(|page| match age {
            Some(age) => spawn_straits(page, voyage, age, &rulebook),
            None => {
                page.spawn(row(10.0)).with_children(|row| {
                    row.spawn((choice_button("Another voyage", ""), Focusable { is_main: true }))
                        .observe(|_: On<Activated>, mut commands: Commands| commands.run_system_cached(begin_voyage));
                    row.spawn(button("Title", InputAction::Quit));
                });
            }
        });
    });
}

/// A column of text that takes the rest of its row.
fn words_column() -> impl Bundle {
    (filling_column(1.0), Pickable::IGNORE)
}

fn portrait(sailor: &Sailor, rulebook: &Rulebook, images: &mut Assets<Image>) -> impl Bundle + use<> {
    canvas_image(images, &sailor::portrait(Outfit::of(sailor, rulebook)), 2)
}

/// Spawns the news, the crew, the hold and the wares.
fn spawn_quayside(page: Spawner, voyage: &Voyage, rulebook: &Rulebook, images: &mut Assets<Image>) {
    page.spawn(Node { width: percent(100), justify_content: JustifyContent::SpaceBetween, ..row(14.0) }).with_children(
        |row| {
            row.spawn(text(format!("{}, in port", capitalised(voyage.ship())), 30.0, BRIGHT));
            row.spawn((text(format!("{} gold", voyage.gold), 26.0, GOLD), Announced("notice")));
            row.spawn(key_chip("Menu", false, InputAction::Pause));
        },
    );
    page.spawn((italic(voyage.news(), 18.0, PLAIN), centred_text()));
    page.spawn(heading("Who dives next", 13.0, GOLD));
    page.spawn(grid(3, 6.0)).with_children(|grid| {
        for (index, hand) in voyage.crew.iter().enumerate() {
            grid.spawn((hand_card(hand, index == voyage.diver, rulebook, images), GivesOrder(PortOrder::Send(index))))
                .insert(Focusable { is_main: false });
        }
    });
    if !voyage.hold.is_empty() {
        let words = "The hold: carry one relic, and bury one under the next burrow for the spiders to improve";
        page.spawn((heading(words, 13.0, GOLD), centred_text()));
    }
    page.spawn(grid(3, 6.0)).with_children(|grid| {
        for (index, &relic) in voyage.hold.iter().enumerate() {
            let power = rulebook.power_of(relic.make).1;
            grid.spawn(row(8.0)).with_children(|row| {
                row.spawn(canvas_image(images, &relics::portrait(relic.make), 1));
                row.spawn(words_column()).with_children(|column| {
                    let remade = if relic.is_remade { ", remade" } else { "" };
                    column.spawn(text(relic.make.bare_name() + remade, 17.0, BRIGHT));
                    column.spawn(text(capitalised(&power.means), 14.0, WATER[6]));
                    let sell = format!("Sell for {}", Voyage::price_of(relic, rulebook));
                    column.spawn((
                        self::row(5.0),
                        children![
                            (chip("Carry", voyage.carried == Some(relic)), GivesOrder(PortOrder::Carry(index))),
                            (chip("Bury", voyage.buried == Some(relic)), GivesOrder(PortOrder::Bury(index))),
                            (chip(&sell, false), GivesOrder(PortOrder::Sell(index))),
                        ],
                    ));
                });
            });
        }
    });
    page.spawn(heading("For sale on the quay", 13.0, GOLD));
    page.spawn(grid(3, 6.0)).with_children(|grid| {
        for (&id, ware) in &rulebook.voyage.wares {
            let price = if voyage.stores.contains(&id) { "bought".into() } else { ware.price.to_string() };
            grid.spawn((choice_button(&ware.name, &price), GivesOrder(PortOrder::Buy(id))));
        }
        let label = format!("Hire a {}", rulebook.trades[&voyage.next_hire(rulebook).trade].name);
        grid.spawn((choice_button(&label, &rulebook.voyage.hand_price.to_string()), GivesOrder(PortOrder::Hire)));
    });
}

/// A pressable card with a hand's portrait, trade, figures, lessons and arms.
fn hand_card(hand: &Hand, is_diving: bool, rulebook: &Rulebook, images: &mut Assets<Image>) -> impl Bundle + use<> {
    let Hand { sailor, perks, gear } = hand;
    let trade = &rulebook.trades[&sailor.trade];
    let learnt = perks.iter().map(|perk| rulebook.perks[perk].name.clone());
    let has = Vec::from_iter(learnt.chain(gear.arms.iter().map(|arm| rulebook.arm(*arm).name.clone())));
    let words = children![
        text(
            format!("{}{}", sailor.name, if is_diving { " dives" } else { "" }),
            17.0,
            if is_diving { GOLD } else { BRIGHT }
        ),
        text(format!("{}, {} health, {} breath", capitalised(&trade.name), sailor.hit_points, sailor.con), 14.0, PLAIN),
        text(capitalised(&join_with_and(&[vec![trade.skill.name.clone()], has].concat())), 14.0, WATER[6]),
    ];
    (button_frame(is_diving, row(8.0)), children![portrait(sailor, rulebook, images), (words_column(), words)])
}

/// Spawns the two straits, each a button that sails there.
fn spawn_straits(page: Spawner, voyage: &Voyage, age: &BeastAge, rulebook: &Rulebook) {
    let (number, count) = (voyage.beasts_done + 1, rulebook.voyage.ages.len());
    page.spawn(horizontal_rule(percent(100), TRIM));
    let aim =
        format!("Beast {number} of {count}: sail for {}, and bring up {}", age.name, counted(age.relics, "relic"));
    page.spawn((heading(&aim, 14.0, GOLD), centred_text()));
    page.spawn(grid(2, 6.0)).with_children(|grid| {
        for (side, strait) in voyage.straits(rulebook).into_iter().enumerate() {
            let Some(beast) = voyage.beast_of(&strait, rulebook) else { continue };
            let words = children![
                text(format!("Sail for {}", strait.name), 20.0, BRIGHT),
                text(format!("{}: {}. Gold +{}%.", capitalised(&beast.name), beast.means, beast.gold), 15.0, ALARM),
                italic(strait.hearsay(rulebook), 15.0, PLAIN),
            ];
            grid.spawn((
                button_frame(false, row(0.0)),
                GivesOrder(PortOrder::Sail(side)),
                children![(words_column(), words)],
            ))
            .insert(Focusable { is_main: side == 0 });
        }
    });
}

/// Spawns what became of the ship, and of each who sailed in her.
fn spawn_ending(page: Spawner, voyage: &Voyage, rulebook: &Rulebook, images: &mut Assets<Image>) {
    let (ship, fates) = voyage.epilogue(rulebook);
    page.spawn(heading(&format!("The voyage of {}", voyage.ship()), 15.0, GOLD));
    page.spawn((text(voyage.verdict(rulebook), 38.0, BRIGHT), Announced("notice")));
    page.spawn((italic(ship, 19.0, PLAIN), centred_text()));
    page.spawn(horizontal_rule(percent(100), TRIM));
    page.spawn(grid(2, 6.0)).with_children(|grid| {
        for (place, (sailor, fate)) in fates.into_iter().enumerate() {
            let words = text(fate, 16.0, if place < voyage.crew.len() { PLAIN } else { QUIET });
            grid.spawn((row(10.0), children![portrait(sailor, rulebook, images), (words_column(), children![words])]));
        }
    });
    let (beasts, dives) = (rulebook.voyage.ages.len(), counted(voyage.dives as usize, "dive"));
    let figures =
        format!("Score {} · {} of {beasts} beasts · {dives}", voyage.final_score(rulebook), voyage.beasts_done);
    page.spawn(text(figures, 18.0, GOLD));
}
