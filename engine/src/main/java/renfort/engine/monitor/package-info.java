/** How a caller follows long work, and stops it. */
package renfort.engine.monitor;
