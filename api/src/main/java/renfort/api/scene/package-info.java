/** Things to look at, as data. Environments and the engine make scenes; renderers show them. */
package renfort.api.scene;
