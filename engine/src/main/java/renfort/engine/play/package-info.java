/**
 * What is done with a policy that no longer learns: evaluation, grading against the optimum, the verdict in words, and
 * replays.
 */
package renfort.engine.play;
