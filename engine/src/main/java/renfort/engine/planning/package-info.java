/** Exact values from a world's model: the optimum, and what a given policy is worth. */
package renfort.engine.planning;
