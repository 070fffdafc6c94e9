//! Times contestants in turns, so that a busy machine slows them alike.

use std::time::{Duration, Instant};

/// The least time of each job in seconds, over at least five rounds and one second.
pub fn race(jobs: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; jobs.len()];
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < 5 || start.elapsed() < Duration::from_secs(1) {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let turn = Instant::now();
            job();
            *best = best.min(turn.elapsed().as_secs_f64());
        }
        rounds += 1;
    }
    best
}
