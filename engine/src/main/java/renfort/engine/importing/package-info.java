/** The command {@code import}: finds a world's states and actions in a Q table that another program saved. */
package renfort.engine.importing;
