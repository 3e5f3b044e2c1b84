/** The commands {@code sweep} and {@code tune}: many experiments from one draft, trained here or through a launcher. */
package renfort.engine.sweep;
