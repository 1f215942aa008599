//! Randomness and the date, from the system, for the few things that no seed decides.

/// Returns a random number from the system, which differs with every call and on every machine.
pub fn random_u64() -> u64 {
    #[cfg(not(target_arch = "wasm32"))]
    return rand::TryRng::try_next_u64(&mut rand::rngs::SysRng).expect("the system has a source of randomness");
    #[cfg(target_arch = "wasm32")]
    return (js_sys::Math::random() * (1_u64 << 53) as f64) as u64;
}

/// The time since 1970, by this machine's clock.
pub fn since_epoch() -> std::time::Duration {
    web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default()
}
