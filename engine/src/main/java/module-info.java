import org.jspecify.annotations.NullMarked;

/** Finds plugins, trains, plans and keeps runs. It prints nothing. Start at {@link renfort.engine.Workbench}. */
@NullMarked
module renfort.engine {
    requires static org.jspecify;
    requires transitive renfort.api;
    requires de.siegmar.fastcsv;
    requires jakarta.json;
    requires java.compiler;
    requires org.apache.commons.statistics.distribution;

    exports renfort.engine;
    exports renfort.engine.audit;
    exports renfort.engine.catalog;
    exports renfort.engine.comparison;
    exports renfort.engine.contract;
    exports renfort.engine.experience;
    exports renfort.engine.experiment;
    exports renfort.engine.files;
    exports renfort.engine.hierarchy;
    exports renfort.engine.importing;
    exports renfort.engine.loading;
    exports renfort.engine.planning;
    exports renfort.engine.results;
    exports renfort.engine.runs;
    exports renfort.engine.statistics;
    exports renfort.engine.sweep;
    exports renfort.engine.training;
    exports renfort.engine.views;

    uses renfort.api.CommandProvider;
    uses renfort.api.EnvironmentProvider;
    uses renfort.api.ExplorerProvider;
    uses renfort.api.LauncherProvider;
    uses renfort.api.LearnerProvider;
    uses renfort.api.RendererProvider;
}
