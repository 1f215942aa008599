//! A fight's dice, over the lair where it is fought: they tumble, and then they fall.

use bevy::prelude::*;

use super::camera::Spotlight;
use super::playhead::Shown;
use crate::art::icons::Icon;
use crate::burrow::{Fight, Fighter, Happening};
use crate::game::ui::*;
use crate::game::{Frame, Screen};

/// The fight's entry, and the tumble of its dice until they fall.
#[derive(PartialEq)]
struct Throw(usize, Option<u32>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show.run_if(in_state(Screen::Burrow)).in_set(Frame::Paint));
}

/// Both dice, and the totals.
pub fn dice_row(fight: &Fight) -> impl Bundle + use<> {
    let totals = format!("{} to {}", fight.attacker.total(), fight.defender.total());
    let dice = (icon(Icon::Die(fight.attacker.roll, false)), icon(Icon::Die(fight.defender.roll, true)));
    (row(9.0), children![dice.0, italic("vs", 15.0, QUIET), dice.1, text(totals, 18.0, GOLD)])
}

fn show(
    mut commands: Commands,
    plates: Option<Single<(Entity, &mut Showing<Throw>)>>,
    shown: Shown,
    spotlight: Res<Spotlight>,
) {
    let landed = shown.entries().len();
    let fight_at = |entry: usize| match &shown.annals.entries.get(entry)?.happening {
        Happening::Fought(fight) => Some((entry, fight, shown.playhead.progress(entry))),
        _ => None,
    };
    let current = fight_at(landed)
        .filter(|(.., progress)| *progress > 0.4)
        .or(fight_at(landed - 1).filter(|_| shown.playhead.progress(landed) == 0.0));
    match (current, plates.map(Single::into_inner)) {
        (None, None) => {}
        (None, Some((plate, _))) => commands.entity(plate).despawn(),
        (Some(_), None) => {
            let pin = Pin { at: spotlight.0 - Vec2::Y * 50.0, rank: Some(9) };
            commands.spawn((plate(placed([None; 4], row(14.0))), pin, Showing::<Throw>::default()));
        }
        (Some((entry, fight, progress)), Some((plate, mut showing))) => {
            let tumble = (progress < 0.85).then_some((progress * 30.0) as u32);
            showing.show(commands.entity(plate), Throw(entry, tumble), |plate, _| {
                plate.spawn(corner(&fight.attacker, tumble.map(|tumble| tumble * 5 % 6 + 1), false));
                plate.spawn(italic("vs", 16.0, QUIET));
                plate.spawn(corner(&fight.defender, tumble.map(|tumble| (tumble + 2) % 6 + 1), true));
            });
        }
    }
}

fn corner(fighter: &Fighter, tumbling: Option<u32>, is_defender: bool) -> impl Bundle + use<> {
    let added = fighter.larder + fighter.bonus;
    let sum = if tumbling.is_some() { format!("+ {added}") } else { format!("+ {added} = {}", fighter.total()) };
    let die = icon(Icon::Die(tumbling.unwrap_or(fighter.roll), is_defender));
    (
        Node { min_width: px(92), ..centred_column(3.0) },
        children![text(fighter.who.styled(), 15.0, PLAIN), (row(6.0), children![die, text(sum, 19.0, GOLD)])],
    )
}
