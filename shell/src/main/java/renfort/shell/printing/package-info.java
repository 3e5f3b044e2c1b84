/** The printed results that several commands share: a run, a table, a comparison and a ranking. */
package renfort.shell.printing;
