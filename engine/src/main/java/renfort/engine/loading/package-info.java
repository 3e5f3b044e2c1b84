/** Turns a user's source file or jars into plugins, each with a class loader of its own. */
package renfort.engine.loading;
