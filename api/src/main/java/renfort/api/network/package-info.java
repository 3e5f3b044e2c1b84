/**
 * What a neural learner is made of: a {@link renfort.api.network.Network}, {@link renfort.api.network.Adam}, and a
 * {@link renfort.api.network.ReplayBuffer} or a {@link renfort.api.network.Rollout}. Start from
 * {@link renfort.api.network.NetworkLearner}. All of it gives the same bits on every processor and JDK, and allocates
 * nothing once it has met its largest batch.
 */
package renfort.api.network;
