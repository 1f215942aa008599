//! The words at sea: the choice of sailor, each sign, and how the fight with the beast stands.

use bevy::prelude::*;

use super::Orders;
use crate::art::Canvas;
use crate::art::leviathan::sailor::{self, Outfit, Pose};
use crate::art::palette::WATER;
use crate::game::input::{Action, Asked, Leaning};
use crate::game::screen::OnScreen;
use crate::game::ui::*;
use crate::game::{Frame, Screen};
use crate::leviathan::prose;
use crate::leviathan::sailor::Sailor;
use crate::leviathan::sea::{Entrance, Fate, OFFERED, Order, Phase, Voyage};
use crate::rules::Rulebook;

/// The phase, the sailor who is pointed at, the beast's hit points, and how many are aboard and inside.
#[derive(PartialEq)]
struct Panel(Phase, usize, i32, [usize; 2]);

#[derive(Resource, Default)]
struct Pointed(usize);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointed>()
        .add_systems(OnEnter(Screen::Sea), spawn)
        .add_systems(Update, (choose.in_set(Frame::Advance), show.in_set(Frame::Paint)).run_if(super::is_under_sail()));
}

fn spawn(mut commands: Commands) {
    let node = Node { justify_content: JustifyContent::End, ..centred_column(8.0) };
    commands.spawn((
        OnScreen,
        Showing::<Panel>::default(),
        placed([Some(0.0), None, Some(0.0), Some(14.0)], node),
        Pickable::IGNORE,
    ));
}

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
        text(format!("{} rounds of breath", sailor.con), 17.0, WATER[6]),
    ];
    (
        pressable(is_pointed_at, row(12.0)),
        children![picture(images, &portrait, 2), (column(0.0), Pickable::IGNORE, words)],
    )
}

fn show(
    node: Single<(Entity, &mut Showing<Panel>)>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    (voyage, pointed, rulebook): (Res<Voyage>, Res<Pointed>, Res<Rulebook>),
) {
    let (node, mut showing) = node.into_inner();
    let counts =
        [Fate::Aboard, Fate::Inside].map(|wanted| voyage.crew.iter().filter(|(_, fate)| *fate == wanted).count());
    showing.show(commands.entity(node), Panel(voyage.phase, pointed.0, voyage.hit_points.0, counts), |node, _| {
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
            plate.spawn(italic(words, 21.0, BRIGHT));
            if voyage.phase == Phase::BeastIsUp {
                let (dies_at, (now, whole)) = (rulebook.leviathan.beast.dies_at, voyage.hit_points);
                let tally =
                    format!("{} aboard, {} swallowed alive. Leap, and you need no luck to live.", counts[0], counts[1]);
                let life = gauge(200.0, (now - dies_at) as f32 / (whole - dies_at) as f32, ALARM);
                plate.spawn((row(10.0), children![text("The Leviathan", 16.0, ALARM), life, text(tally, 16.0, QUIET)]));
            }
            plate.spawn(row(10.0)).with_children(|row| match voyage.phase {
                Phase::Choosing => {
                    for place in 0..OFFERED {
                        row.spawn(card(&voyage.crew[place].0, place == pointed.0, &mut images)).observe(
                            move |_: On<Pointer<Click>>, mut orders: ResMut<Orders>| {
                                orders.0.push(Order::Choose(place))
                            },
                        );
                    }
                    row.spawn((column(2.0), children![hint("A, D", "point"), hint("Enter", "choose")]));
                }
                Phase::BeastIsUp => {
                    row.spawn(button("Harpoon it as it rears", "Click or J", Action::Thrust));
                    row.spawn(button("Leap in", "Space", Action::Dodge));
                }
                Phase::Over => {}
                _ => _ = row.spawn((chip("Skip to the inside (Enter)", false), Asks(Action::Confirm))),
            });
        });
    });
}
