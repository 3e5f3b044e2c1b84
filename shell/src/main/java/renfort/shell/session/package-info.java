/** What a command is given and what it gives back, and what lasts from one command to the next. */
package renfort.shell.session;
