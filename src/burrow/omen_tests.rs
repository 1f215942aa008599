//! Tests of the watcher's favourite, prophecy and omens.

use bevy::prelude::*;

use super::ages::spiders::run_season_rules;
use super::fixture::TestBurrow;
use super::forecast::Forecaster;
use super::patronage::{Favour, PatronChoice, PatronView, Patronage};
use super::*;
use crate::content::relics::FORM_FAMILIES;
use crate::content::{OmenKind, ProphecyId};
use crate::rules::Seed;

impl TestBurrow {
    /// Triggers an event of the watcher's.
    fn patron(&mut self, event: PatronEvent) -> &mut Self {
        self.world().trigger(HistoryEvent::Patron(event));
        self
    }

    /// Sends an omen, whether or not it could be.
    fn send(&mut self, kind: OmenKind, target: u32) -> &mut Self {
        self.patron(PatronEvent::OmenSent(Omen { kind, target }))
    }

    /// Gives a spider the favour.
    fn favour(&mut self, spider: u32) -> &mut Self {
        let her = self.census().spider(SpiderId(spider)).unwrap().spider.to_ref();
        self.patron(PatronEvent::Favoured(her))
    }

    /// Plays the season with this number, omens and all, with loaded dice.
    fn play_date(&mut self, date: u32, faces: &[u32]) -> &mut Self {
        self.load_dice(faces);
        self.world().resource_mut::<BurrowState>().date = Date(date);
        run_season_rules(self.world());
        self
    }

    fn patronage(&mut self) -> Patronage {
        self.world().resource::<Patronage>().clone()
    }
}

#[test]
fn travellers_replace_her_next_hunt_and_no_other_die() {
    let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
    burrow.send(OmenKind::Travellers, 1).play_date(1, &[4, 1, 2]).play_date(5, &[2, 2, 2]);
    assert_eq!(burrow.larder_sizes(), [1, 3, 0]);
}

#[test]
fn a_spoilt_larder_or_sharp_fangs_unseat_a_queen_who_would_have_held() {
    let queen_after = |omen: Option<(OmenKind, u32)>| {
        let mut burrow = TestBurrow::with_larders(&[0, 5, 0]);
        burrow.crown(0).set_larder(0, 2, 0);
        omen.into_iter().for_each(|(kind, target)| _ = burrow.send(kind, target));
        burrow.play_date(3, &[3, 3]).queen()
    };
    assert_eq!(
        [None, Some((OmenKind::Spoil, 0)), Some((OmenKind::Fangs, 1))].map(queen_after),
        [Some(0), Some(1), Some(1)]
    );
}

#[test]
fn a_hidden_sister_neither_fights_nor_claims_the_throne_until_spring() {
    let mut burrow = TestBurrow::with_larders(&[5, 1]);
    burrow.dig_royal_rooms().send(OmenKind::Hide, 0).play_date(1, &[1, 1]).play_date(3, &[]);
    assert_eq!((burrow.living_ids(), burrow.queen()), (vec![0, 1], Some(1)));
    assert_eq!(burrow.play_date(4, &[1]).patronage().hidden, []);
}

#[test]
fn a_grudge_sets_the_favourite_on_her_sister_and_a_win_earns_an_omen() {
    let mut burrow = TestBurrow::with_larders(&[5, 0, 0]);
    burrow.favour(1).send(OmenKind::Grudge, 2).play_date(1, &[6, 1, 2, 2]);
    let rules = &Rulebook::standard().patron;
    assert_eq!((burrow.living_ids(), burrow.patronage().omens_left(rules)), (vec![0, 1], rules.starting_omens));
}

#[test]
fn a_blessed_brood_is_all_hers_and_a_dreamer_takes_the_favour_to_sea() {
    let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
    burrow.favour(2).send(OmenKind::Brood, 2).play_date(0, &[1]);
    let mothers = Vec::from_iter(burrow.census().spiders.iter().filter_map(|state| state.spider.mother));
    assert_eq!(mothers, [SpiderId(2); 3]);
    burrow.send(OmenKind::Dream, 2).play_date(2, &[]);
    assert_eq!((burrow.living_ids(), burrow.patronage().favour), (vec![0, 1, 3, 4, 5], Favour::Departed(SpiderId(2))));
}

#[test]
fn a_whisper_gives_the_next_treasure_its_form() {
    for family in 0..10 {
        let mut burrow = TestBurrow::with_larders(&[5, 0]);
        burrow.dig(RoomKind::Loom).send(OmenKind::Whisper, family).play_date(1, &[6, 2]);
        let made = burrow.world().resource::<History>().treasures().next().unwrap();
        assert!(FORM_FAMILIES[family as usize].contains(&made.1.form));
    }
}

#[test]
fn a_mark_has_one_fight_thrown_again() {
    let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
    burrow.world().resource_mut::<BurrowState>().seed = "1~1r0".into();
    burrow.play_date(1, &[1, 1, 6, 1, 1, 6, 2, 2]);
    assert_eq!((burrow.living_ids(), burrow.patronage().sent.len()), (vec![1, 2], 1));
}

#[test]
fn a_dead_favourites_heirs_are_her_daughters_and_her_killer() {
    let mut burrow = TestBurrow::with_larders(&[0, 0, 0]);
    burrow.favour(0).send(OmenKind::Brood, 0).play_date(0, &[1]).play_date(1, &[1, 2, 1, 6, 2, 2, 2, 2, 2]);
    let rules = &Rulebook::standard().patron;
    let view = PatronView::after(&burrow.world().resource::<History>().entries, &Seed::from(1), rules).unwrap();
    assert_eq!(view.possible_favourites(rules), [2, 3, 4, 5].map(SpiderId));
}

#[test]
fn a_prophecy_is_settled_when_it_is_reached_or_when_its_last_winter_ends() {
    let verdict = |key: &'static str, is_crowned: bool, date: u32| {
        let mut burrow = TestBurrow::with_larders(&[3, 0, 0]);
        burrow.favour(0).patron(PatronEvent::Prophesied(ProphecyId(key)));
        if is_crowned {
            burrow.dig_royal_rooms();
        }
        burrow.play_date(date, &[]).patronage().prophecy.unwrap().is_fulfilled
    };
    let last = |key| 4 * Rulebook::standard().patron.prophecies[&ProphecyId(key)].by_year - 1;
    assert_eq!(
        [verdict("crown", true, 3), verdict("crown", false, 3), verdict("crown", false, last("crown"))],
        [Some(true), None, Some(false)]
    );
    assert_eq!(
        [verdict("empty_throne", true, 3), verdict("empty_throne", false, last("empty_throne"))],
        [Some(false), Some(true)]
    );
}

#[test]
fn a_favourite_a_prophecy_and_marks_that_are_not_open_change_nothing() {
    let mut app = App::new();
    app.add_plugins((plugin, map::plugin));
    for number in 0..12 {
        let [plain, watched] = ["", "~1f0~1p2~2t99~3s0~5x1~9w10~9c9~40p0"].map(|marks| {
            play_whole_history(app.world_mut(), &format!("{number}{marks}").as_str().into());
            let mut entries = app.world().resource::<History>().entries.clone();
            entries.retain(|entry| !matches!(entry.happening, HistoryEvent::Patron(_)));
            entries
        });
        assert!(plain == watched && app.world().resource::<Patronage>().prophecy.is_some(), "seed {number}");
    }
}

#[test]
fn a_forecast_gives_the_odds_of_the_dice() {
    let mut burrow = TestBurrow::with_larders(&[0, 4, 0]);
    burrow.crown(0).set_larder(0, 9, 0);
    let rulebook = Rulebook::standard();
    let mut view = PatronView::new(burrow.census(), burrow.patronage(), Date(3), &Seed::from(1), &rulebook.patron);
    let mut forecaster = Forecaster::new(rulebook);
    let mut usurped =
        |view: &PatronView| (0..900).filter(|&key| !forecaster.play(view, 1, key).crownings.is_empty()).count();
    assert_eq!(usurped(&view), 0);
    // She has 3 after tribute against the Queen's bonus of 2, so she wins on 21 throws of 36.
    view.choose(PatronChoice::Omen(Omen { kind: OmenKind::Spoil, target: 0 }), &rulebook.patron).unwrap();
    assert!(usurped(&view).abs_diff(525) < 60);
}
