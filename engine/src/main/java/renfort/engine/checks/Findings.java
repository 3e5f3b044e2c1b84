package renfort.engine.checks;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import renfort.api.kit.PlainText;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.PluginThread;

/** Collects the findings on one plugin. */
final class Findings {
    private static final String BETWEEN_RULES = "it starts on its settings";

    private final List<Finding> all = new CopyOnWriteArrayList<>();
    private volatile String underWay = BETWEEN_RULES;
    private String prefix = "";

    /** Goes before each rule's name from now on. */
    void about(String subject) {
        prefix = subject;
    }

    /** Tries a rule, which fails by throwing, and says whether it holds. */
    boolean check(String name, Runnable test) {
        String rule = prefix + name;
        PluginThread.progress();
        underWay = rule;
        try {
            test.run();
            all.add(new Finding(rule, true, ""));
        } catch (CancellationException e) {
            throw e;
        } catch (PluginFailure e) {
            all.add(new Finding(
                    rule,
                    false,
                    String.valueOf(e.getMessage())
                            .replaceFirst("(\\. |" + PlainText.LINE_BREAK + ")Mend .* tests it\\.$", "")));
        } catch (Throwable e) {
            all.add(new Finding(rule, false, PluginFailure.explain(e)));
        }
        underWay = BETWEEN_RULES;
        return all.get(all.size() - 1).passed();
    }

    /** Tries a rule that one condition settles. */
    boolean check(String rule, BooleanSupplier holds, String otherwise) {
        return check(rule, () -> require(holds.getAsBoolean(), otherwise));
    }

    static void require(boolean holds, String otherwise) {
        require(holds, () -> otherwise);
    }

    /** For a rule that is tried at every step, whose message would cost more than the step. */
    static void require(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            throw new PluginFailure.Breach(otherwise.get());
        }
    }

    /** The findings so far, and a failure of the rule under way. Another thread may ask. */
    List<Finding> cutShort(String problem) {
        return Stream.concat(all.stream(), Stream.of(new Finding(underWay, false, problem)))
                .toList();
    }

    boolean allPassed() {
        return all.stream().allMatch(Finding::passed);
    }

    List<Finding> all() {
        return List.copyOf(all);
    }
}
