/** Turns a user's source files, programs and jars into plugins, and finds the files that each is made of. */
package renfort.engine.loading;
