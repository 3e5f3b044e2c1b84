/**
 * A file for each command or family of commands: its usage, its call of the engine, and its result as text and as JSON.
 * {@link renfort.shell.commands.CommandList} lists them.
 */
package renfort.shell.commands;
