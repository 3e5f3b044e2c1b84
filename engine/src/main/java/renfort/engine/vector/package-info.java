/** Trains a {@link renfort.api.vector.BatchLearner} on copies of a world, and plays what it learned. */
package renfort.engine.vector;
