/**
 * Settings, from what a user typed or saved (a draft) to every value resolved and checked (an experiment). Those that
 * belong to no plugin are declared in {@link renfort.engine.experiment.RunSettings}.
 */
package renfort.engine.experiment;
