/** How a person plays a world. */
package renfort.api.keyboard;
