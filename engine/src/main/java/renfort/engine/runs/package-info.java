/** The folder of runs and its stored format. Reading a run needs none of its plugins. */
package renfort.engine.runs;
