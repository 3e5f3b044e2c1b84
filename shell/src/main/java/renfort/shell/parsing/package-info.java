/** Cuts a line into words, options and settings, and checks them against what a command accepts. */
package renfort.shell.parsing;
