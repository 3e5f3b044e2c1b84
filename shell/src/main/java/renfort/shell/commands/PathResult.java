package renfort.shell.commands;

import java.nio.file.Path;

/** The JSON of a command whose only result is a file or a folder. */
record PathResult(Path path) {}
