/** The terminal, the log and the user's folders, and numbers as people read them. */
package renfort.shell.console;
