//! Tests the real-time rules inside a beast.

mod attack;
mod attack_roll;
mod beasts;
mod breath;
mod builds;
mod combos;
mod creatures;
mod doors;
mod grapple;
mod harpoon;
mod looting;
mod morale;
mod new_content;
mod pursuit;
mod relics;
mod sailor;
mod torches;
