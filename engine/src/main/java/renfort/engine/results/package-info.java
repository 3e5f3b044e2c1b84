/**
 * Small records of what training and scoring give: curves, tables and scores. Runs store them, and the shell, its JSON
 * and the page all read them.
 */
package renfort.engine.results;
