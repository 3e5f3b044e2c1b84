package renfort.markov;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import renfort.api.CommandProvider;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.kit.ChainTable;
import renfort.api.kit.Described;
import renfort.api.kit.MarkovChain;
import renfort.api.setting.Input;
import renfort.api.setting.Parameter;
import renfort.api.setting.Settings;
import renfort.api.setting.Table;
import renfort.api.table.Cells;
import renfort.api.table.Columns;
import renfort.api.table.Names;
import renfort.api.table.Warnings;

/** Analyses, walks, fits and draws Markov chains. */
public final class ChainCommand extends Described implements CommandProvider {
    private static final Parameter<Input> FILE =
            Parameter.table("file", "", List.of(), "a square table, or the columns from,to,probability");
    private static final Parameter<Boolean> FIT =
            Parameter.flag("fit", false, "the file holds sequences of states to count instead");
    private static final Parameter<Sequences.Headed> HEADER =
            Parameter.choice("header", Sequences.Headed.AUTO, "with fit, whether the first line is a header");
    private static final Parameter<Integer> WALK =
            Parameter.integer("walk", 0, 0, 1_000_000_000, "the steps of a random walk");
    private static final Parameter<String> FROM =
            Parameter.text("from", "", "where the walk starts; the first state if empty");
    private static final Parameter<String> FORBID =
            Parameter.text("forbid", "", "states that the walk may not enter, between commas");
    private static final Parameter<Integer> SEED =
            Parameter.integer("seed", 0, 0, Integer.MAX_VALUE, "the walk's seed");
    private static final Parameter<String> TO = Parameter.text("to", "", "a state whose hitting times to give");
    private static final Parameter<String> DURATIONS = ChainOptions.durations("");
    private static final Parameter<String> FLAGS =
            Parameter.text("flags", "", "things gained in a state and perhaps lost in another, as in key:cellar/river");
    private static final Parameter<Boolean> MEMORY =
            Parameter.flag("memory", false, "pair each state with the one before");
    private static final Parameter<String> NEVER =
            Parameter.text("never", "", "runs of three states to rule out, as in sleep/revolt/sleep");

    public ChainCommand() {
        super(
                "chain",
                "Analyse, walk, fit or draw a Markov chain",
                FILE,
                Columns.OPTION,
                ChainOptions.WEIGHTS,
                FIT,
                HEADER,
                WALK,
                FROM,
                FORBID,
                SEED,
                TO,
                DURATIONS,
                FLAGS,
                MEMORY,
                NEVER);
    }

    @Override
    public Result run(Settings settings) {
        var table = (Table) settings.get(FILE);
        var warnings = new Warnings();
        Columns columns = settings.get(Columns.OPTION);
        if (!settings.get(FIT) && settings.get(HEADER) != Sequences.Headed.AUTO) {
            throw new InputException("header is for sequences: add fit=true");
        }
        MarkovChain small = settings.get(FIT)
                ? fit(table, Sequences.read(table, columns, settings.get(HEADER), warnings), warnings)
                : ChainTable.read(table, settings.get(ChainOptions.WEIGHTS), columns, warnings);
        List<String> neverLeft = IntStream.range(0, small.size())
                .filter(state -> small.firstEdge(state) == small.firstEdge(state + 1))
                .mapToObj(small.names()::get)
                .toList();
        boolean asksMore = settings.get(WALK) > 0
                || settings.get(MEMORY)
                || Stream.of(TO, DURATIONS, FLAGS, NEVER)
                        .anyMatch(option -> !settings.get(option).isEmpty());
        if (!neverLeft.isEmpty() && asksMore) {
            throw table.error("the sequences never leave '" + neverLeft.get(0)
                    + "', so the chain is incomplete and can only be listed; add a sequence that does");
        }
        MarkovChain chain = ChainOptions.withMemory(
                ChainOptions.withFlags(ChainOptions.withDurations(small, settings.get(DURATIONS)), settings.get(FLAGS)),
                settings.get(MEMORY),
                settings.get(NEVER));

        warnings.name("These states are never left", neverLeft);
        var report = new ChainReport(chain, warnings.list());
        if (settings.get(FIT)) {
            report.fitted(neverLeft);
        }
        if (neverLeft.isEmpty()) {
            try {
                report.analyse(Optional.of(settings.get(TO))
                        .filter(name -> !name.isEmpty())
                        .map(name -> ChainOptions.state(chain, "to", name)));
            } catch (ArithmeticException e) {
                throw table.error("this chain cannot be analysed: " + e.getMessage());
            }
        }
        if (settings.get(WALK) > 0) {
            report.walk(
                    settings.get(FROM).isEmpty() ? 0 : ChainOptions.state(chain, "from", settings.get(FROM)),
                    settings.get(WALK),
                    ChainOptions.items(settings.get(FORBID)).stream()
                            .map(name -> ChainOptions.state(chain, "forbid", name))
                            .collect(Collectors.toSet()),
                    new Rng(Rng.derive(settings.get(SEED), 0)));
        } else if (!settings.get(FROM).isEmpty() || !settings.get(FORBID).isEmpty()) {
            throw new InputException("from and forbid are for a walk: add walk=N");
        }
        return report.result();
    }

    /** A gap breaks a sequence in two. */
    private static MarkovChain fit(Table table, List<List<String>> sequences, Warnings warnings) {
        var states = new Names();
        List<Map<Integer, Double>> counts = new ArrayList<>();

        int gaps = 0;
        for (List<String> sequence : sequences) {
            int previous = -1;
            for (String cell : sequence) {
                int state = Cells.isGap(cell) ? -1 : states.add(cell);
                if (state == counts.size()) {
                    counts.add(new TreeMap<>());
                }
                if (previous >= 0 && state >= 0) {
                    counts.get(previous).merge(state, 1.0, Double::sum);
                }
                gaps += state < 0 ? 1 : 0;
                previous = state;
            }
        }
        if (counts.stream().allMatch(Map::isEmpty)) {
            throw table.error(
                    "no state follows another in it, so there is nothing to count; put spaces or commas between states");
        } else if (gaps > 0) {
            warnings.add(
                    "No move was counted across a gap, of which there " + (gaps == 1 ? "is 1." : "are " + gaps + "."));
        }
        states.noteSpellings(warnings);
        MarkovChain chain = MarkovChain.of(states.list(), counts);
        warnings.name("These states are never reached from another", chain.neverEntered());
        return chain;
    }
}
