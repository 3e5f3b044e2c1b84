package renfort.site.project;

import java.util.regex.Pattern;

/** Finds the paths in a text that tell of somebody's machine. In doubt, a path is taken for one. */
final class LocalPaths {
    /** The first folder of a path that is surely a machine's. */
    static final String ROOT =
            "(?:home\\w*|Users|root|tmp|var|srv|opt|usr|etc|mnt|media|Volumes|\\w*scratch\\w*|work|u|projects?"
                    + "|data\\w*|nfs|afs|gpfs\\w*|lustre|export)";

    /** Up to a space, or to the punctuation that closes a quotation or a phrase. */
    static final String WORD = "(?:[^\\s'\"`<>|)\\]»”’,;.:!?]|['’,;)](?=[\\p{L}\\p{N}/\\\\])|[.:!?](?=[^\\s'\"`)]))++";

    /** One character of a folder's name. */
    private static final String NAME = "[^\\s=:/\\\\'\"`]";

    /** A path on a web server: by its first folder, or by the word before or after it. */
    private static final String ROUTE = "/(?:api|v\\d+|auth|admin|static|assets)/|(?!/" + ROOT + "/)(?:"
            + "(?<=\\b(?:GET|PUT|POST|PATCH|DELETE|(?i:route|endpoint|url)) ['\"`]?)"
            + "|\\S{1,200} (?i:route|endpoint)s?\\b)";

    private static final String START = "(?:(?<![\\p{L}\\p{N}_./\\\\})\\]~-])|(?<=\\s-\\p{L}))(?:"
            + String.join(
                    "|",
                    "file:/++",
                    "~(?:\\p{L}[\\w.-]*+)?[/\\\\]",
                    "[A-Za-z]:[/\\\\](?!/)",
                    "\\\\\\\\(?=[\\w.$-]++\\\\)",
                    "(?:\\.\\.[/\\\\]|\\\\)++(?=(?:home|Users)[/\\\\])",
                    "(?<!:)//(?=[\\w.-]++/)",
                    "(?!" + ROUTE + ")/(?=[\\p{L}\\p{N}_.-]++[/\\\\])")
            + ")";

    private static final String CAPITALISED = "(?: \\p{Lu}" + NAME + "*+){0,3}";

    /** A space belongs to a path if it is escaped, or if the path visibly goes on after it. */
    private static final String SPACE =
            "(?:(?<=\\\\) |" + CAPITALISED + " (?=" + NAME + "++/)|(?: " + NAME + "++){0,4} (?=" + NAME + "++\\\\))";

    private static final Pattern QUOTED =
            Pattern.compile("(?<=(['\"`]))" + START + "(?:(?!\\1).){0,300}+(?=\\1(?!\\p{L}))");
    private static final Pattern BARE = Pattern.compile(
            START + "(?:Users[/\\\\]" + NAME + "++" + CAPITALISED + ")?(?:" + SPACE + "?" + WORD + ")*+");

    private LocalPaths() {}

    static String replaced(String text, String by) {
        return BARE.matcher(QUOTED.matcher(text).replaceAll(by)).replaceAll(by);
    }
}
