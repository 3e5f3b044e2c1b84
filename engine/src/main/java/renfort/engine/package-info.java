/**
 * The front door. {@link renfort.engine.Workbench} has a method for each thing that a user can ask of one run, and
 * {@link renfort.engine.RunQueue} trains many. They put the other rooms together, and choose the training that an
 * experiment gets.
 */
package renfort.engine;
