/** Text, JSON and users' tables as files, and writing that a kill cannot damage. It knows nothing of learning. */
package renfort.engine.files;
