/**
 * The training of learners whose states are numbers: the step loop, the agent, and the units of a hierarchy at work.
 */
package renfort.engine.tabular;
