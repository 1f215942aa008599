use super::*;

fn played(world: &mut World, seed: u64) -> (Option<Outcome>, Clock, u32, (usize, usize)) {
    let tale = play(world, &Seed::from(seed), default(), Skills::default());
    (tale.ending.as_ref().map(|(outcome, _)| *outcome), tale.clock, tale.gold, tale.organs)
}

#[test]
fn it_is_never_stuck_and_a_seed_gives_one_run_whatever_came_before() {
    let [mut forward, mut backward] = [App::new(), App::new()];
    forward.add_plugins(crate::leviathan::plugin);
    backward.add_plugins(crate::leviathan::plugin);
    let runs: Vec<_> = (0..6).map(|seed| played(forward.world_mut(), seed)).collect();
    let again: Vec<_> = (0..6).rev().map(|seed| played(backward.world_mut(), seed)).collect();
    assert!(runs.iter().eq(again.iter().rev()), "{runs:?} against {again:?}");
    assert!(runs.iter().all(|(outcome, ..)| outcome.is_some()), "{runs:?}");
    assert!(
        runs.iter()
            .any(|&(outcome, _, gold, (organs, _))| outcome == Some(Outcome::Escaped) && gold > 0 && organs >= 8)
    );
}
