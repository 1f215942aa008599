//! Tests the real-time rules inside a beast.

mod attack;
mod beasts;
mod blows;
mod breath;
mod creatures;
mod doors;
mod harpoon;
mod holds;
mod looting;
mod morale;
mod new_content;
mod relics;
mod sailor;
mod stalking;
mod torches;
