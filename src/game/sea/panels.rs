//! The UI at sea: the choice of sailor, each sign's caption, and the state of the fight with the beast.

use bevy::prelude::*;

use super::Orders;
use crate::action::sailor::Sailor;
use crate::art::Canvas;
use crate::art::leviathan::sailor::{self, Outfit, Pose};
use crate::art::palette::WATER;
use crate::content::Rulebook;
use crate::game::input::{Asked, Leaning};
use crate::game::input_action::{Action, Device};
use crate::game::modes::SeaPhase;
use crate::game::screen::OnScreen;
use crate::game::sheets::Sheets;
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::leviathan::prose;
use crate::leviathan::sea::{Entrance, Fate, OFFERED, Order, Phase, Voyage};
use crate::save::WorldRules;

/// What the sea panel shows: phase, highlighted sailor, beast's hit points, crew aboard and inside, and input device.
#[derive(PartialEq)]
struct Panel(Phase, usize, i32, [usize; 2], Device);

/// The index of the sailor card that is highlighted.
#[derive(Resource, Default)]
struct Pointed(usize);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointed>().add_systems(OnEnter(Screen::Sea), spawn).add_systems(
        Update,
        (choose.run_if(|sheets: Res<Sheets>| sheets.is_empty()).in_set(Frame::Advance), show.in_set(Frame::Paint))
            .run_if(in_state(SeaPhase::Voyage)),
    );
}

/// Spawns the menu button, the house rules' label and the empty bottom panel.
fn spawn(mut commands: Commands, rules: Res<WorldRules>) {
    let corner = placed([None, Some(12.0), Some(12.0), None], row(10.0));
    let house = rules.house.as_ref().map_or(String::new(), |file| format!("Under {}", file.label()));
    let house = (italic(house, 15.0, GOLD), shadow());
    commands.spawn((OnScreen, corner, children![house, key_chip("Menu", false, Action::Pause)]));
    let node = Node { justify_content: JustifyContent::End, ..centred_column(8.0) };
    commands.spawn((
        OnScreen,
        Showing::<Panel>::default(),
        placed([Some(0.0), None, Some(0.0), Some(14.0)], node),
        Pickable::IGNORE,
    ));
}

/// Moves the highlight between the sailor cards, and queues the choice on confirm.
fn choose(
    (mut pointed, mut orders): (ResMut<Pointed>, ResMut<Orders>),
    mut leaning: Leaning,
    (voyage, asked): (Res<Voyage>, Res<Asked>),
) {
    pointed.0 = pointed.0.saturating_add_signed(leaning.step()).min(OFFERED - 1);
    if voyage.phase == Phase::Choosing && (asked.contains(&Action::Confirm) || asked.contains(&Action::Dodge)) {
        orders.0.push(Order::Choose(pointed.0));
    }
}

/// A pressable card with a sailor's portrait, name, health and breath.
fn card(sailor: &Sailor, is_pointed_at: bool, images: &mut Assets<Image>) -> impl Bundle + use<> {
    let pose = Pose {
        feet: Vec2::ZERO,
        aim: Vec2::new(0.5, -0.86),
        gait: (0.0, 0.0),
        thrust: Some(0.0),
        upright: Vec2::NEG_Y,
        time: 0.0,
    };
    let mut portrait = Canvas::new(IRect::new(-14, -31, 16, 4));
    portrait.overlay(&sailor::sane(&pose, Outfit { look: sailor.look, leads: true, ..default() }));
    let words = children![
        text(sailor.name.clone(), 20.0, BRIGHT),
        text(format!("{} health", sailor.hit_points), 17.0, ALARM),
        text(format!("{} breath", sailor.con), 17.0, WATER[6]),
    ];
    (
        pressable(is_pointed_at, row(12.0)),
        Outline::new(px(2), px(1), colour(BRIGHT).with_alpha(f32::from(is_pointed_at))),
        children![picture(images, &portrait, 2), (column(0.0), Pickable::IGNORE, words)],
    )
}

/// Rebuilds the bottom panel's caption, health bar and buttons when its state changes.
fn show(
    node: Single<(Entity, &mut Showing<Panel>)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (voyage, pointed, rulebook, device): (Res<Voyage>, Res<Pointed>, Res<Rulebook>, Res<Device>),
) {
    let (node, mut showing) = node.into_inner();
    let counts =
        [Fate::Aboard, Fate::Inside].map(|wanted| voyage.crew.iter().filter(|(_, fate)| *fate == wanted).count());
    showing.show(
        commands.entity(node),
        Panel(voyage.phase, pointed.0, voyage.hit_points.0, counts, *device),
        |node, _| {
            let sea = prose::sea();
            let words = match (voyage.phase, voyage.entrance) {
                (Phase::Choosing, _) => "There is gold in the Leviathan, and somebody must go in after it. Who?",
                (Phase::Wreckage, _) => &sea.wreckage,
                (Phase::Rumble, _) => &sea.rumble,
                (Phase::Spoor, _) => &sea.spoor,
                (Phase::Whirlpool, _) => &sea.whirlpool,
                (_, None) => &sea.rises,
                (_, Some(Entrance::Leapt)) => &sea.leaps,
                (_, Some(Entrance::Swallowed)) => &sea.engulfs,
                (_, Some(Entrance::SlewTheBeast)) => &sea.slain,
            };
            node.spawn(plate(centred_column(8.0))).with_children(|plate| {
                plate.spawn((italic(words, 21.0, BRIGHT), Announced("notice")));
                if voyage.phase == Phase::BeastIsUp {
                    let (dies_at, (now, whole)) = (rulebook.leviathan.beast.dies_at, voyage.hit_points);
                    let tally = format!(
                        "{} aboard, {} swallowed alive. Leap, and you need no luck to live.",
                        counts[0], counts[1]
                    );
                    let life = gauge(200.0, (now - dies_at) as f32 / (whole - dies_at) as f32, ALARM);
                    plate.spawn((
                        row(10.0),
                        children![text("The Leviathan", 16.0, ALARM), life, text(tally, 16.0, QUIET)],
                    ));
                }
                plate.spawn(row(10.0)).with_children(|row| match voyage.phase {
                    Phase::Choosing => {
                        for place in 0..OFFERED {
                            row.spawn(card(&voyage.crew[place].0, place == pointed.0, &mut images)).observe(
                                move |_: On<Chosen>, mut orders: ResMut<Orders>| orders.0.push(Order::Choose(place)),
                            );
                        }
                        if *device != Device::Touch {
                            row.spawn((
                                column(2.0),
                                children![hint(Action::Move, "point"), hint(Action::Confirm, "choose")],
                            ));
                        }
                    }
                    Phase::BeastIsUp => {
                        row.spawn(button("Harpoon it as it rears", Action::Thrust));
                        row.spawn(button("Leap in", Action::Dodge));
                    }
                    Phase::Over => {}
                    _ => {
                        // A pad's own button for confirming would also leap.
                        let skip = if *device == Device::Pad { Action::Map } else { Action::Confirm };
                        row.spawn(key_chip("Skip to the inside", false, skip));
                    }
                });
            });
        },
    );
}
