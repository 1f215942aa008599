//! What a save holds of Act I.

use super::OfTheBurrow;
use super::age::{Age, Fancy, Fate};
use super::annals::Annals;
use super::founding::GivenNames;
use super::larder::{HasLarder, Larder, LarderOf, Royal};
use super::page::Page;
use super::room::{Numbering, Room};
use super::ruin::{CarriedBy, Carries, Monster, Token, Trace};
use super::spider::{LivesIn, Occupant, Queen, Spider};
use super::summer::LastWove;
use crate::rules::snapshot::{Column, columns};

#[rustfmt::skip]
pub fn roster() -> Vec<Column> {
    let components = columns!(component:
        Larder, Royal, LarderOf, HasLarder, Spider, Queen, LivesIn, Occupant, LastWove, Room, Monster, Token,
        CarriedBy, Carries, Trace,
    );
    let resources = columns!(resource:
        Age, Fate, Fancy, GivenNames, Annals, Numbering, Page,
    );
    columns!(marker: OfTheBurrow).into_iter().chain(components).chain(resources).collect()
}
