package renfort.markov;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.InputException;
import renfort.api.kit.ChainBuilders;
import renfort.api.kit.MarkovChain;
import renfort.api.setting.Parameter;

/** The options that turn a small chain into a larger one, as users type them. Lists are between commas. */
final class ChainOptions {
    static final Parameter<Boolean> WEIGHTS = Parameter.flag("weights", false, "rescale rows that do not sum to 1");
    private static final String DURATIONS_HELP = "how many ticks states last, as in sleep:3-4,eat:2";
    private static final Pattern DURATION = Pattern.compile("(.+):\\s*(\\d{1,4})(?:\\s*-\\s*(\\d{1,4}))?");
    private static final Pattern FLAG = Pattern.compile("([^:]+):([^/]+)(?:/(.+))?");

    private ChainOptions() {}

    static Parameter<String> durations(String byDefault) {
        return Parameter.text("durations", byDefault, DURATIONS_HELP);
    }

    static List<String> items(String list) {
        return Stream.of(list.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty() && !item.equals("none"))
                .toList();
    }

    static int state(MarkovChain chain, String option, String name) {
        try {
            return chain.baseNamed(name.strip());
        } catch (InputException e) {
            throw e.at(option);
        }
    }

    static MarkovChain withDurations(MarkovChain small, String list) {
        MarkovChain chain = small;
        Set<Integer> timed = new HashSet<>();
        for (String item : items(list)) {
            Matcher parts = match(DURATION, "durations", item, "STATE:TICKS or STATE:LEAST-MOST");
            int least = Integer.parseInt(parts.group(2));
            int most = parts.group(3) == null ? least : Integer.parseInt(parts.group(3));
            int state = state(chain, "durations", parts.group(1));
            if (least < 1 || most < least || !timed.add(state)) {
                throw new InputException(
                        "durations: '" + item + "' must name its state once, and give ticks from 1 upwards");
            }
            chain = ChainBuilders.lasting(
                    chain,
                    state,
                    new TreeSet<>(IntStream.rangeClosed(least, most).boxed().toList()));
        }
        return chain;
    }

    static MarkovChain withFlags(MarkovChain chain, String list) {
        List<ChainBuilders.Flag> flags = items(list).stream()
                .map(item -> match(FLAG, "flags", item, "NAME:STATE or NAME:STATE/STATE"))
                .map(parts -> new ChainBuilders.Flag(
                        parts.group(1).strip(),
                        state(chain, "flags", parts.group(2)),
                        parts.group(3) == null ? -1 : state(chain, "flags", parts.group(3))))
                .toList();
        if (flags.stream().map(ChainBuilders.Flag::name).distinct().count() < flags.size()) {
            throw new InputException("flags: each needs a name of its own");
        }
        return flags.isEmpty() ? chain : ChainBuilders.flagged(chain, flags);
    }

    static MarkovChain withMemory(MarkovChain chain, boolean wanted, String list) {
        Set<List<Integer>> never = new HashSet<>();
        for (String item : items(list)) {
            String[] run = item.split("[>/]", -1);
            if (run.length != 3) {
                throw new InputException("never: '" + item + "' is not three states, as in sleep/revolt/sleep");
            }
            never.add(Stream.of(run).map(name -> state(chain, "never", name)).toList());
        }
        return wanted || !never.isEmpty() ? ChainBuilders.remembering(chain, never) : chain;
    }

    private static Matcher match(Pattern form, String option, String item, String usage) {
        Matcher parts = form.matcher(item);
        if (!parts.matches()) {
            throw new InputException(option + ": '" + item + "' is not " + usage);
        }
        return parts;
    }
}
