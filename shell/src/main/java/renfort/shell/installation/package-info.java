/**
 * What this user has installed: the runtime, the places where plugins are found, new plugins' templates and bundles.
 */
package renfort.shell.installation;
