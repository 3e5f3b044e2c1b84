/** Reads the project's commits and branches, by running {@code git}. */
package renfort.site.git;
