//! How long a frame may spend on painting that can wait, so that none is much slower than the rest.

use std::sync::OnceLock;
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

/// The fraction of an average frame that one system may spend on painting that can wait.
const BUDGET_SHARE: f32 = 0.3;
/// How many such shares there are in a frame. At more than a whole frame, each slow frame would allow a slower one.
const SHARES_IN_A_FRAME: u32 = 2;

/// The time that this frame may spend on painting that can wait.
#[derive(Resource, Default)]
pub struct FrameBudget {
    share: Duration,
    /// When the first such painting began.
    began: OnceLock<Instant>,
}

impl FrameBudget {
    /// Whether painting may take any time, as it may when the clock is stepped by hand.
    pub fn is_unlimited(&self) -> bool {
        self.share == Duration::MAX
    }

    /// Starts timing now, and returns a closure that says whether there is time for another step. The first always fits.
    pub fn start_timer(&self) -> impl FnMut() -> bool + use<> {
        let (began, share, mut is_first) = (Instant::now(), self.share, true);
        let spent = began - *self.began.get_or_init(|| began);
        let allowed = share.min(share.saturating_mul(SHARES_IN_A_FRAME).saturating_sub(spent));
        move || std::mem::take(&mut is_first) || began.elapsed() < allowed
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FrameBudget>().add_systems(PreUpdate, update_frame_budget);
}

/// Sets the budget to a share of the smoothed frame time. It is unlimited if time is stepped manually.
fn update_frame_budget(
    mut allowance: ResMut<FrameBudget>,
    time: Res<Time<Real>>,
    clock: Res<TimeUpdateStrategy>,
    mut usual: Local<f32>,
) {
    // The floor keeps painting going on the fastest displays.
    *usual = usual.lerp(time.delta_secs().min(0.1), 0.1).max(1.0 / 240.0);
    // With a clock that is wound by hand, a frame must be the same on any machine.
    let is_real = matches!(*clock, TimeUpdateStrategy::Automatic);
    let share = if is_real { Duration::from_secs_f32(*usual * BUDGET_SHARE) } else { Duration::MAX };
    *allowance = FrameBudget { share, ..default() };
}
