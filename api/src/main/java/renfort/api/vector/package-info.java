/**
 * Worlds and learners that deal in real numbers. A {@link renfort.api.vector.Simulator} is such a world, and a
 * {@link renfort.api.vector.BatchLearner} learns from several copies of a world at once. Every
 * {@link renfort.api.Environment} can be shown to one too: see {@link renfort.api.vector.Senses}.
 */
package renfort.api.vector;
