/**
 * The program itself: it reads lines from the prompt, a script or the command line, and turns each failure into one
 * message.
 */
package renfort.shell;
