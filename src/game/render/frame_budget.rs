//! How long a frame may spend on painting that can wait, so that none is much slower than the rest.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

/// The fraction of an average frame that may be spent on painting that can wait.
const BUDGET_SHARE: f32 = 0.3;

/// The time that this frame may spend on painting that can wait.
#[derive(Resource, Default)]
pub struct FrameBudget(Duration);

impl FrameBudget {
    /// Whether painting may take any time, as it may when the clock is stepped by hand.
    pub fn is_unlimited(&self) -> bool {
        self.0 == Duration::MAX
    }

    /// Starts timing now, and returns a closure that says whether any of the budget is left.
    pub fn start_timer(&self) -> impl Fn() -> bool + use<> {
        let (began, allowed) = (Instant::now(), self.0);
        move || began.elapsed() < allowed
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
    allowance.0 = if is_real { Duration::from_secs_f32(*usual * BUDGET_SHARE) } else { Duration::MAX };
}
