/** Builds and closes a world with its wrappers, finds its abilities, and says which learners and settings fit it. */
package renfort.engine.world;
