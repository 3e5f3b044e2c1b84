/** Means, intervals, tests and ranks over a few seeds. */
package renfort.engine.statistics;
