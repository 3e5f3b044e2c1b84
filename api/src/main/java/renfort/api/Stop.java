package renfort.api;

/**
 * Why training ends before its budget does.
 *
 * @param reason a word, such as {@code solved}
 * @param warning what went wrong and what to try, in a sentence or two; empty if the news is good
 */
public record Stop(String reason, String warning) {}
