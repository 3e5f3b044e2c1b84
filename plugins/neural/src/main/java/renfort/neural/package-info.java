/** Learners whose values or policy are a network. */
package renfort.neural;
