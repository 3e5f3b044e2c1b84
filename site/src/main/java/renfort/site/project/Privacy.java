package renfort.site.project;

import java.net.URL;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import renfort.api.kit.PlainText;

/** Keeps e-mail addresses and credentials off the page. */
public final class Privacy {
    private static final Pattern USER_IN_URL = Pattern.compile("(?<=://)[^\\s/]*@");
    private static final Pattern QUERY_IN_URL = Pattern.compile("(://[^\\s?]*+)\\?\\S*+");
    private static final Pattern ADDRESS =
            Pattern.compile("(?<![\\p{L}\\p{N}_.%+'-])[\\p{L}\\p{N}_.%+'\\[\\]-]++@[\\p{L}\\p{N}_.-]++");
    private static final Pattern LOCAL_PATH =
            Pattern.compile("(?<![^\\s'\"(=])(?:file://|~|[A-Z]:)?[/\\\\][\\p{L}\\p{N}_.-]++[/\\\\][^\\s'\")]*+");
    private static final Pattern URL =
            Pattern.compile("(?i)(https?|ssh|git|git\\+ssh)://(?:.*@)?([\\w.-]+)(:\\d+)?(/[^\\s?#@]*)?([?#].*)?");
    private static final Pattern SCP = Pattern.compile("(?:[^/]*@)?([\\w-]+\\.[\\w.-]+)[:/]/?([^\\s?#@:]+)");

    private Privacy() {}

    /** A text, without the addresses and absolute paths in it, and without the user or the query of any URL. */
    public static String of(String text) {
        String bare =
                QUERY_IN_URL.matcher(USER_IN_URL.matcher(text).replaceAll("")).replaceAll("$1");
        return PlainText.of(
                ADDRESS.matcher(LOCAL_PATH.matcher(bare).replaceAll("…")).replaceAll("…"));
    }

    /** An author's name. One that is an address is cut at its @, so that two such authors stay apart. */
    public static String name(String author) {
        return of(author.strip().replaceFirst("^([^\\s@]+)@\\S+$", "$1"));
    }

    /** The web page of a git remote. A folder on this machine has none. */
    public static Optional<String> webAddress(String remote) {
        String text = remote.strip();
        Matcher url = URL.matcher(text);
        Matcher scp = SCP.matcher(text);
        Optional<String> address = Optional.empty();
        if (url.matches()) {
            boolean web = url.group(1).matches("(?i)https?");
            address = Optional.of((web ? url.group(1).toLowerCase(Locale.ROOT) : "https") + "://" + url.group(2)
                    + (web && url.group(3) != null ? url.group(3) : "") + Objects.requireNonNullElse(url.group(4), ""));
        } else if (scp.matches()) {
            address = Optional.of("https://" + scp.group(1) + "/" + scp.group(2));
        }
        return address.map(each -> each.replaceFirst("(\\.git)?/*$", ""));
    }
}
