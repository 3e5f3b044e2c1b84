package renfort.engine.runs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.experiment.RunSettings;
import renfort.engine.files.Hash;
import renfort.engine.files.MayBeMissing;
import renfort.engine.files.TextFiles;
import renfort.engine.results.SeedResult;

/**
 * What {@code run.json} holds. These names are the stored format.
 *
 * @param date when the run started, in UTC
 * @param origin {@code sweep} or {@code tune} if one of those made it; else empty
 * @param resumedFrom the run that this one continues; empty if none
 * @param experiment every setting, defaults included
 * @param chosen the keys that the user set
 * @param suggested the keys whose values the world or the learner gave
 * @param fingerprint equal for runs of the same settings, inputs and plugin code
 * @param seconds the wall time of training alone
 * @param totals come before the seeds, so that a {@link RunListing} need not read those
 * @param checksum of the seeds' results, which shows an edit; empty in a record that has none
 */
public record RunRecord(
        int format,
        String date,
        boolean finished,
        String origin,
        String resumedFrom,
        Map<String, String> experiment,
        List<String> chosen,
        @MayBeMissing List<String> suggested,
        List<PluginStamp> plugins,
        String fingerprint,
        String digest,
        double seconds,
        Totals totals,
        @MayBeMissing String checksum,
        List<SeedResult> seeds) {

    /** The version of the run folder's layout. */
    public static final int FORMAT = 1;

    /** The warning of each seed whose world ignored it. Records are searched for these very words. */
    public static final String NOT_REPRODUCIBLE =
            "This run may not reproduce, and its scores may mislead: its world ignores its seed. 'plugin check' says how to mend that.";

    /**
     * The plugin code that a run was trained with.
     *
     * @param source {@code built-in} or {@code user}, since one id may mean either; empty in a record that does not say
     */
    public record PluginStamp(
            Kind kind,
            String id,
            String version,
            String codeHash,
            @MayBeMissing String source) {
        public static PluginStamp of(Plugin plugin) {
            return new PluginStamp(
                    plugin.kind(),
                    plugin.id(),
                    plugin.version(),
                    plugin.codeHash().get(),
                    plugin.isBuiltIn() ? Catalog.BUILT_IN : "user");
        }

        /** Only 0.1.0 stored runs that do not say their source, and its own plugins had that version. */
        public boolean isBuiltIn() {
            return source.isEmpty() ? version.equals("0.1.0") : source.equals(Catalog.BUILT_IN);
        }

        /** Whether this may be that plugin, in whatever version. */
        public boolean mayBe(Plugin plugin) {
            boolean sameSource = plugin.isBuiltIn() ? isBuiltIn() : !source.equals(Catalog.BUILT_IN);
            return plugin.kind() == kind && plugin.id().equals(id) && sameSource;
        }

        /** Whether a catalog has this very code. */
        public boolean isInstalledIn(Catalog catalog) {
            return catalog.of(kind).stream().anyMatch(plugin -> plugin.id().equals(id) && isCodeOf(plugin));
        }

        /** A record that does not say its source hashed the main file alone. */
        public boolean isCodeOf(Plugin plugin) {
            return plugin.codeHash().get().equals(codeHash)
                    || (source.isEmpty()
                            && plugin.files().stream()
                                    .limit(1)
                                    .flatMap(main -> main.kept().stream())
                                    .anyMatch(text -> new Hash()
                                            .add(TextFiles.alike(text))
                                            .hex()
                                            .equals(codeHash)));
        }
    }

    /** What every format has, so that a newer one can be told from a damaged one. */
    public record Header(int format) {}

    public RunRecord {
        // 'true' is now recorded as 'own'. Where a record has it, the error was measured against the optimum.
        experiment = new LinkedHashMap<>(experiment);
        experiment.replace(RunSettings.TRACK_ERROR.name(), "true", "optimum");
        if (seeds.isEmpty()) {
            throw new IllegalArgumentException("it has no seeds");
        }
        if (seeds.stream().anyMatch(seed -> seed.started() && !seed.digest().matches("[0-9a-f]{32}"))) {
            throw new IllegalArgumentException("a digest is malformed");
        }
    }

    /** The digest of a run is that of its seeds' digests. */
    public static String digest(List<String> seedDigests) {
        var hash = new Hash();
        seedDigests.forEach(hash::add);
        return hash.hex();
    }

    /** False if a result was edited since it was stored. It guards against slips, not against forgery. */
    public boolean isIntact() {
        return totals.agreesWith(Totals.of(seeds)) && (checksum.isEmpty() || checksum.equals(checksum(seeds)));
    }

    /** False if its world was seen to ignore its seed. */
    public boolean claimsToReproduce() {
        return seeds.stream().noneMatch(seed -> seed.warnings().contains(NOT_REPRODUCIBLE));
    }

    static String checksum(List<SeedResult> seeds) {
        var hash = new Hash();
        for (SeedResult seed : seeds) {
            // By their bits, since JDKs print some numbers differently.
            seed.figures().forEach((name, value) -> hash.add(name).add(Double.toHexString(value + 0.0)));
        }
        return hash.hex();
    }

    /** The seeds' warnings, each once, with a count unless every seed has it. */
    public List<String> warnings() {
        Map<String, Integer> counts = new TreeMap<>();
        seeds.forEach(seed -> seed.warnings().forEach(warning -> counts.merge(warning, 1, Integer::sum)));
        List<String> warnings = new ArrayList<>();
        counts.forEach((warning, count) -> warnings.add(
                count == seeds.size() ? warning : warning + " (" + count + " of " + seeds.size() + " seeds)"));
        return warnings;
    }
}
