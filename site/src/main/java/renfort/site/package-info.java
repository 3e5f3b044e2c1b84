/** Starts, builds and previews a team's page. */
package renfort.site;
