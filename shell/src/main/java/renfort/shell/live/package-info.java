/** Displays that move and answer keys: watching, playing, and training as it goes. */
package renfort.shell.live;
