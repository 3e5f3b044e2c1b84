package renfort.engine.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import renfort.api.Ability;
import renfort.api.Drawable;
import renfort.api.Environment;
import renfort.api.Features;
import renfort.api.Hierarchy;
import renfort.api.Mapped;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Snapshots;
import renfort.engine.audit.Audit;
import renfort.engine.catalog.Catalog;
import renfort.engine.catalog.Defaults;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.checks.Finding;
import renfort.engine.checks.PluginCheck;
import renfort.engine.experiment.Experiment;
import renfort.engine.files.TableFiles;
import renfort.engine.fixtures.BuiltIns;
import renfort.engine.fixtures.Toy;
import renfort.engine.fixtures.WithEngine;
import renfort.engine.importing.ImportOptions;
import renfort.engine.monitor.Interruption;
import renfort.engine.monitor.Monitor;
import renfort.engine.results.Budget;
import renfort.engine.results.SeedResult;
import renfort.engine.runs.Run;
import renfort.engine.sweep.Forecast;
import renfort.engine.sweep.Grid;
import renfort.engine.sweep.Sweep;

class WorldTest extends WithEngine {
    private final AtomicInteger built = new AtomicInteger();
    private final AtomicInteger closed = new AtomicInteger();
    private String fault = "";

    /** A world of one step that holds something, and has a model only if it says so. */
    private final class Holder extends Toy implements Model, AutoCloseable {
        private boolean open = true;
        private boolean played;

        Holder() {
            super(2, 2, (state, action, feedback) -> {
                feedback.reward(action);
                feedback.end(Toy.DONE);
                return 1;
            });
        }

        @Override
        public Environment create(Request request) {
            built.incrementAndGet();
            return new Holder();
        }

        @Override
        public List<String> measures() {
            return fault.equals("declarations") ? List.of("return") : List.of();
        }

        @Override
        public int reset(Rng random) {
            assertThat(open).isTrue();
            played = true;
            return fault.equals("reset") ? -1 : 0;
        }

        @Override
        public <A extends Ability> Optional<A> ability(Class<A> type) {
            return super.ability(type).filter(own -> type != Model.class || !fault.equals("no model"));
        }

        @Override
        public void starts(Starts starts) {
            assertThat(open).isTrue();
            starts.add(1, 0);
        }

        @Override
        public void outcomes(int state, int action, Outcomes outcomes) {
            assertThat(open).isTrue();
            outcomes.add(1, 1, action, Toy.DONE);
        }

        @Override
        public void close() throws IOException {
            assertThat(open).as("closed once").isTrue();
            open = false;
            closed.incrementAndGet();
            if (fault.equals("close") || (fault.equals("close after play") && played)) {
                throw new IOException("stuck");
            }
        }
    }

    @BeforeEach
    void installTheWorld() {
        install(new Holder());
    }

    private void closesWhatItBuilds(Runnable work) {
        int before = built.get();
        work.run();
        assertThat(closed.get()).isEqualTo(built.get()).isGreaterThan(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "history=2"})
    void everyUseClosesEveryWorldThatItBuilds(String wrapped) {
        String settings = "env=toy episodes=5 seeds=2 keep=first " + wrapped;
        Monitor silent = Monitor.silent();
        Experiment experiment = workbench().resolve(draft(settings));
        closesWhatItBuilds(() -> train(settings));
        Run run = workbench().runs().find("last");
        SeedResult unkept = run.record().seeds().get(1);
        closesWhatItBuilds(() -> resume(run, 2L, null));
        closesWhatItBuilds(() -> assertThat(reproduces(run)).isTrue());
        closesWhatItBuilds(() -> evaluate(run, 3, ""));
        closesWhatItBuilds(() -> workbench().table(run, unkept, silent));
        closesWhatItBuilds(
                () -> workbench().replay(run, unkept, List.of(), silent).close());
        closesWhatItBuilds(() -> workbench().play(experiment, 1).close());
        closesWhatItBuilds(() -> workbench().trace(draft(settings), silent).close());
        closesWhatItBuilds(() -> workbench().check(draft(settings)));
        closesWhatItBuilds(() -> workbench().preview(experiment));
        closesWhatItBuilds(() -> solve(settings));
        closesWhatItBuilds(() -> Audit.of(experiment, new Budget(9L, null), silent));
        closesWhatItBuilds(() -> {
            Grid grid = Grid.of(draft(settings + " learner.alpha=[0.1,0.2]"), Set.of(), workbench(), silent);
            var sweep = new Sweep(workbench(), grid, "sweep");
            Forecast.of(grid, sweep.rest(), workbench().catalog());
            sweep.train(silent);
            // The second was graded against the optimum of a world that had been closed by then.
            assertThat(sweep.trained()).isEqualTo(2);
        });
    }

    @Test
    void soDoAnImportAndACheck() {
        closesWhatItBuilds(() -> workbench()
                .importTable(
                        TableFiles.read(write("q.csv", "0,1\n0,0")),
                        draft("env=toy"),
                        ImportOptions.NONE,
                        Monitor.silent()));
        Catalog catalog = workbench().catalog();
        closesWhatItBuilds(() -> assertThat(
                        PluginCheck.check(catalog.get(Kind.ENVIRONMENT, "toy"), List.of(), catalog, new Interruption()))
                .allMatch(Finding::passed));
    }

    @ParameterizedTest
    @CsvSource({
        "declarations, '', measures need names",
        "reset, '', outside its space",
        "'', learner=tile-sarsa, needs the ability Features",
        "'',  curve=nothing, unknown curve",
        "no model, track-error=true, needs the ability Model",
        "close, '', 'failed while closing its world: IOException: stuck'"
    })
    void soDoesAFailure(String planted, String settings, String message) {
        fault = planted;
        closesWhatItBuilds(() -> assertThatThrownBy(() -> train("env=toy episodes=5 " + settings))
                .hasMessageContaining(message));
    }

    @Test
    void aWorldThatFailsToCloseCostsNoTrainingAndFailsItsCheck() {
        fault = "close after play";
        assertThatThrownBy(() -> train("env=toy episodes=5")).hasMessageContaining("while closing its world");
        assertThat(first(workbench().runs().find("last")).training().episodes()).isEqualTo(5);
        var sweep = new Sweep(
                workbench(),
                Grid.of(draft("env=toy episodes=4 seeds=1"), Set.of(), workbench(), Monitor.silent()),
                "sweep");
        sweep.train(Monitor.silent());
        assertThat(List.of(sweep.trained(), sweep.failures().size())).containsExactly(0, 1);
        Catalog catalog = workbench().catalog();
        closesWhatItBuilds(() -> assertThat(
                        PluginCheck.check(catalog.get(Kind.ENVIRONMENT, "toy"), List.of(), catalog, new Interruption()))
                .singleElement()
                .matches(finding -> finding.problem().contains("stuck")));
    }

    @Test
    void aWorldMayWithholdAnAbilityAndAWrapperThenHasNoneToPassOn() {
        assertThat(first(train("env=toy episodes=5 history=2")).exact().optimalValue())
                .isEqualTo(1);
        fault = "no model";
        assertThat(first(train("env=toy episodes=5")).exact().optimalValue()).isNull();
        assertThat(first(train("env=toy episodes=5 history=2")).exact().optimalValue())
                .isNull();
    }

    @Test
    void aRefusalBuildsNoOtherWorld() {
        assertThatThrownBy(() -> solve("env=breakout")).hasMessageContaining("gridworld");
        assertThat(built).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(classes = {Model.class, Features.class, Snapshots.class})
    void theWorldsThatARefusalNamesAreThoseThatHaveTheAbility(Class<? extends Ability> ability) {
        assertThat(Defaults.worldsWith(ability))
                .contains(BuiltIns.CATALOG.of(Kind.ENVIRONMENT).stream()
                        .map(Plugin::id)
                        .filter(id -> {
                            try (World world = World.build(workbench().resolve(draft("env=" + id)))) {
                                return world.units().isEmpty() && world.has(ability);
                            }
                        })
                        .collect(Collectors.joining(", ")));
    }

    @Test
    void underAHistoryEachUnitSeesItsOwnFactorsOfEveryAge() {
        try (World world = World.build(workbench().resolve(draft("env=khepera history=2")))) {
            assertThat(world.as(Hierarchy.class).units().get(2).sees()).containsExactly("left", "previous-left");
            assertThat(world.has(Drawable.class)).isTrue();
        }
        try (World world = World.build(workbench().resolve(draft("env=gridworld history=2")))) {
            assertThat(world.has(Mapped.class)).isFalse();
        }
    }

    @Test
    void closingSeveralThingsGoesOnAfterAFailureAndLosesNone() {
        assertThatThrownBy(() -> Closing.all(List.of("first", "second"), name -> {
                    throw new IllegalStateException(name);
                }))
                .hasMessage("first")
                .hasSuppressedException(new IllegalStateException("second"));
    }
}
