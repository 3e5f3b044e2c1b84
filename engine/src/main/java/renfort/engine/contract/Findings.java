package renfort.engine.contract;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import renfort.engine.catalog.PluginFailure;

/** Collects the findings on one plugin. */
final class Findings {
    private final List<Finding> all = new ArrayList<>();

    /** Tries a rule, which fails by throwing, and says whether it holds. */
    boolean check(String rule, Runnable test) {
        try {
            test.run();
            all.add(new Finding(rule, true, ""));
        } catch (CancellationException e) {
            throw e;
        } catch (PluginFailure e) {
            all.add(new Finding(
                    rule, false, String.valueOf(e.getMessage()).replaceFirst("\\. Mend .* tests it\\.$", "")));
        } catch (Throwable e) {
            all.add(new Finding(rule, false, PluginFailure.explain(e)));
        }
        return all.get(all.size() - 1).passed();
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new PluginFailure.Breach(otherwise);
        }
    }

    List<Finding> all() {
        return List.copyOf(all);
    }
}
