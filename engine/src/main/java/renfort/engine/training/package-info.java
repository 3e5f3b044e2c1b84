/**
 * Takes seeds to their budget, whatever learns: the pool of threads, pacing, checkpoints, the clock of schedules and
 * the recording of curves. It knows a seed only as a {@link renfort.engine.training.SeedTraining}.
 */
package renfort.engine.training;
