package renfort.site.project;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import renfort.api.kit.PlainText;

/** Keeps e-mail addresses, credentials, remotes and local paths off the page. */
public final class Privacy {
    private static final String GAP = "…";

    /** A password may hold a slash, where a port is all digits. */
    private static final Pattern USER_IN_URL = Pattern.compile("(?<=://)(?:[^\\s/:]*+:(?!\\d++/)\\S*|[^\\s/]*)@");

    private static final Pattern QUERY_IN_URL = Pattern.compile("(://[^\\s?#]*+)(?:\\?|#[^\\s=]*+=)\\S*+");
    /** What a pull writes: where it came from, in whatever form. */
    private static final Pattern PULLED = Pattern.compile("(Merge [\\w -]{0,30}'.{1,300}?' of )(?:(?! into )[^\"])++");
    /** An e-mail address, or a login with the path that follows it. */
    private static final Pattern ADDRESS =
            Pattern.compile("(?<![\\p{L}\\p{N}_.%+'-])[\\p{L}\\p{N}_.%+'\\[\\]-]++@[\\p{L}\\p{N}_.-]++(?::(?=/|~|\\w)"
                    + LocalPaths.WORD + ")?");
    /** A URL that is not the web's; or {@code host:path}, told from {@code fix:ui/ux} by a dot, .git or a word before. */
    private static final Pattern REMOTE = Pattern.compile("(?<![\\w./:+-])(?!(?i:https?|renfort):)(?:"
            + "\\p{Alpha}[\\w+.-]*+://(?<!file://)"
            + "|(?:(?=[\\w-]++\\.)|(?=\\S{1,300}\\.git\\b)|(?<=\\b(?i:merge|of|from|depuis) ))"
            + "\\p{Alnum}[\\w.-]++:(?=[/~\\p{L}])(?=\\S{0,300}(?:/|\\.git\\b)))"
            + LocalPaths.WORD);

    private static final Pattern WEB =
            Pattern.compile("(?i)(https?)://(?:.*@)?([\\w.-]+(?::\\d+)?)(/[^\\s?#@]*)?([?#].*)?");
    private static final Pattern SSH_URL =
            Pattern.compile("(?i)(?:ssh|git|git\\+ssh)://(?:([^/]*)@)?([\\w.-]+)(?::\\d+)?/([^\\s?#@]+)");
    private static final Pattern SCP = Pattern.compile("(?:([^/]*)@)?([\\w-]+\\.[\\w.-]+)[:/]([^\\s?#@:]+)");
    private static final Pattern FORGE_LOGIN = Pattern.compile("git|gitlab|gitea|forgejo|gogs|org-\\d+");
    /** An alias has no domain at its end, or is a variation on a forge's name, such as {@code github.com-work}. */
    private static final Pattern HOST = Pattern.compile(
            "(?i)(?:www\\.)?(?:github\\.com|gitlab\\.com|bitbucket\\.org)|"
                    + "(?!.*\\b(?:github\\.com|gitlab\\.com|bitbucket\\.org)\\b|(?:github|gitlab|bitbucket)\\.\\w+$).+\\.[a-z]{2,}");

    private Privacy() {}

    /** A text, without the addresses, remotes and local paths in it, and without the user or the query of any URL. */
    public static String of(String text) {
        String bare = USER_IN_URL.matcher(text).replaceAll("");
        bare = QUERY_IN_URL.matcher(bare).replaceAll("$1");
        bare = PULLED.matcher(bare).replaceAll("$1" + GAP);
        bare = ADDRESS.matcher(bare).replaceAll(GAP);
        bare = REMOTE.matcher(bare).replaceAll(GAP);
        return PlainText.of(LocalPaths.replaced(bare, GAP));
    }

    /** An author's name. One that is an address is cut at its @, so that two such authors stay apart. */
    public static String name(String author) {
        return of(author.strip().replaceFirst("^([^\\s@]+)@\\S+$", "$1"));
    }

    /** The web page of a git remote. A folder has none, here or on a server, and an SSH alias does not tell it. */
    public static Optional<String> webAddress(String remote) {
        String text = remote.strip();
        Matcher web = WEB.matcher(text);
        Matcher ssh = (text.contains("://") ? SSH_URL : SCP).matcher(text);
        Optional<String> address = Optional.empty();
        if (web.matches()) {
            address = Optional.of(web.group(1).toLowerCase(Locale.ROOT) + "://" + web.group(2)
                    + Objects.requireNonNullElse(web.group(3), ""));
        } else if (ssh.matches()
                && (ssh.group(1) == null || FORGE_LOGIN.matcher(ssh.group(1)).matches())
                && HOST.matcher(ssh.group(2)).matches()
                && ssh.group(3).matches("(?!" + LocalPaths.ROOT + "/.+/.)\\w[^/]*/.+")) {
            address = Optional.of("https://" + ssh.group(2) + "/" + ssh.group(3));
        }
        return address.map(each -> each.replaceFirst("(\\.git)?/*$", ""));
    }
}
