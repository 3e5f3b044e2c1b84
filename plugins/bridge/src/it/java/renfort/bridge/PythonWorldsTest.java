package renfort.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.InputException;
import renfort.api.Model;
import renfort.api.Rng;
import renfort.api.Space;
import renfort.api.vector.Actions;
import renfort.engine.catalog.Kind;
import renfort.engine.catalog.Plugin;
import renfort.engine.catalog.PluginFailure;
import renfort.engine.catalog.PluginFile;
import renfort.engine.experiment.RunSettings;
import renfort.engine.fixtures.WithFiles;
import renfort.engine.runs.Run;
import renfort.engine.world.World;

class PythonWorldsTest extends WithFiles {
    /** It checks each action against its space, and observes what it is told to. */
    private static final String WORLD = """
            import random, sys, os
            import gymnasium as gym
            import numpy as np
            from gymnasium.spaces import *

            class MyWorld(gym.Env):
                def __init__(self, size=3, pay=1.0):
                    self.size, self.pay, self.episodes = size, pay, 0
                    self.observation_space, self.action_space = SPACES
                def reset(self, *, seed=None, options=None):
                    super().reset(seed=seed)
                    self.steps = 0
                    self.episodes += 1
                    return SEEN, INFO
                def step(self, action):
                    assert self.action_space.contains(action), action
                    self.steps += 1
                    reward = self.pay * self.np_random.random()
                    pass  # STEP
                    return SEEN, reward, self.steps == self.size, False, INFO
            """;

    private static final String SMALL = " learner=ppo learner.layers=8 learner.rollout=8 learner.alpha=0.001 ";
    private static final Gymnasium GYMNASIUM = new Gymnasium();

    @BeforeAll
    static void needsGymnasium() throws Exception {
        assumeTrue(
                Tools.find(Python.interpreter()).isPresent()
                        && new ProcessBuilder(Python.interpreter(), "-c", "import gymnasium")
                                        .start()
                                        .waitFor()
                                == 0,
                "Gymnasium is not installed");
    }

    @BeforeEach
    void installGymnasium() {
        install(GYMNASIUM);
    }

    private static String code(String spaces, String seen, String info, String step) {
        return WORLD.replace("SPACES", spaces)
                .replace("SEEN", seen)
                .replace("INFO", info)
                .replace("pass  # STEP", step.isEmpty() ? "pass" : step);
    }

    private Plugin world(String step) {
        return add("mine.py", code("Box(0, 9, (1,)), Discrete(2)", "np.float32([self.steps])", "{}", step));
    }

    private World build(String settings) {
        return World.build(workbench().resolve(draft(settings)));
    }

    /** The built-in worlds are written in Java, and were checked against the same tables. */
    @Test
    void toyTextWorldsAreSolvedFromTheirP() {
        String lake = "env=gymnasium env.name=FrozenLake-v1 ";
        assertThat(solve(lake + "gamma=0.99").solution().startValue()).isCloseTo(0.542026, within(1e-6));
        assertThat(solve(lake + "gamma=0.5 env.options=is_slippery:false,map_name:8x8")
                        .solution()
                        .startValue())
                .isCloseTo(Math.pow(0.5, 13), within(1e-12));
        assertThat(solve("env=gymnasium env.name=CliffWalking-v1 gamma=1")
                        .solution()
                        .startValue())
                .isCloseTo(-13, within(1e-9));
        assertThat(workbench().resolve(draft(lake)).get(RunSettings.MAX_STEPS)).hasValue(100);
        assertThat(problems(workbench().catalog().get(Kind.ENVIRONMENT, "gymnasium"), "env.name=FrozenLake-v1"))
                .allMatch(problem -> problem.contains("pygame"));
    }

    @Test
    void taxiKeepsItsMaskAndItsOptimumUnlessItsPassengerIsFickle() {
        add("cab.py", "from gymnasium.envs.toy_text.taxi import TaxiEnv\nclass Cab(TaxiEnv): pass");
        assertThat(solve("env=cab gamma=0.9").solution().startValue())
                .isCloseTo(solve("env=taxi gamma=0.9").solution().startValue(), within(1e-9));
        try (World cab = build("env=cab");
                World fickle = build("env=cab env.fickle-passenger=true")) {
            // In the top left corner, with the passenger there.
            assertThat(IntStream.range(0, 6).filter(action -> cab.allows(1, action)))
                    .containsExactly(0, 2, 4);
            assertThat(fickle.has(Model.class)).isFalse();
        }
    }

    @Test
    void aPThatStepDoesNotFollowIsNoModel() {
        add("lake.py", """
                from gymnasium.envs.toy_text.frozen_lake import FrozenLakeEnv
                class Costly(FrozenLakeEnv):
                    def step(self, action):
                        state, reward, *rest = super().step(action)
                        return state, reward - 0.1, *rest
                class Elsewhere(FrozenLakeEnv):
                    def reset(self, **given):
                        super().reset(**given)
                        self.s = 14
                        return 14, {}
                class Lucky(FrozenLakeEnv):
                    def step(self, action):
                        chance, self.s, reward, ends = self.P[self.s][action][1]
                        return self.s, reward, ends, False, {}
                class Hurried(FrozenLakeEnv):
                    def step(self, action):
                        *same, _, info = super().step(action)
                        return *same, True, info
                class Prize(FrozenLakeEnv):
                    def step(self, action):
                        self.count = getattr(self, "count", 0) + 1
                        state, reward, *rest = super().step(action)
                        return state, reward + (self.count > 7000), *rest
                """);
        assertThat(train("env=costly steps=50").record().warnings())
                .anyMatch(warning -> warning.contains("P is not used"));
        Stream.of("elsewhere", "lucky")
                .forEach(id -> assertThatThrownBy(() -> solve("env=" + id)).hasMessageContaining("do not follow it"));
        Run cut = train("env=hurried steps=50");
        assertThat(first(cut).exact().exactReturn()).isNull();
        assertThat(cut.record().warnings()).anyMatch(warning -> warning.contains("cuts episodes itself"));
        assertThatThrownBy(() -> train("env=prize steps=9000")).hasMessageContaining("which its P does not list");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Discrete(3, start=5), Discrete(2, start=-1)                  | 6                                 | state=1             | [-1, 0]
            MultiDiscrete([2, 3]), MultiDiscrete([2, 2])                 | np.array([1, 2])                  | x0=1 x1=2           | [0/0, 0/1, 1/0, 1/1]
            MultiBinary(2), MultiBinary([1, 1])                          | np.int8([0, 1])                   | x0=0 x1=1           | [0, 1]
            Tuple([Discrete(4), Discrete(2)]), Tuple([Discrete(1), Discrete(2)]) | (3, True)                 | x0=3 x1=1           | [0/0, 0/1]
            Dict(b=Box(1, 5, (2,), int), a=Discrete(2)), Dict(k=Discrete(2)) | {"a": 1, "b": np.array([1, 5])} | SORTED            | [0, 1]
            Box(-9, 9, (2, 2), float), Box(-2, 2, (1, 2))                | np.array([[1, 2], [3, 4.5]])      | [1.0, 2.0, 3.0, 4.5] | 2
            Tuple([Discrete(3), Box(0, 9, ())]), Tuple([Discrete(3), Box(0, 1, (2,))]) | (2, np.float32(7))  | [0.0, 0.0, 1.0, 7.0] | 3
            Discrete(2), MultiDiscrete([40, 40])                         | 1                                 | [0.0, 1.0]          | 2
            Box(0, 255, (3, 3, 2), np.uint8), Discrete(2)                | np.tile(np.uint8([255, 51]), (3, 3, 1)) | BOARD         | [0, 1]
            """)
    void everySpaceIsRead(String spaces, String seen, String expected, String actions) {
        add("mine.py", code(spaces, seen, "{}", ""));
        try (World world = build("env=my-world")) {
            if (world.hasStates()) {
                Space space = world.problem().space();
                int state = world.environment().reset(new Rng(0));
                assertThat(IntStream.range(0, space.factors().size())
                                .mapToObj(at -> space.factors().get(at).name() + "=" + space.value(state, at)))
                        .containsExactlyInAnyOrder(
                                expected.replace("SORTED", "a=1 b.0=0 b.1=4").split(" ", -1));
                assertThat(world.problem().actions()).hasToString(actions);
            } else {
                float[] observed = new float[world.observed().observations().size()];
                world.observed().simulator().reset(new Rng(0));
                world.observed().simulator().observe(observed);
                assertThat(Arrays.toString(observed))
                        .isEqualTo(expected.replace("BOARD", "[" + "1.0, ".repeat(9) + "0.2, ".repeat(8) + "0.2]"));
                assertThat(
                                world.observed().actions() instanceof Actions.Named named
                                        ? named.names()
                                        : world.observed().actions().size())
                        .hasToString(actions);
            }
        }
        assertThat(train("env=my-world copies=2 steps=64" + SMALL).record().finished())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Discrete(2), Discrete(3)             | 0 | {"action_mask": np.int8([0, 1, 0])}                  | action == 1
            Box(0, 1, (1,)), MultiDiscrete([2, 3]) | [0] | {"action_mask": (np.int8([0, 1]), np.int8([1, 0, 1]))} | action[0] == 1 and action[1] != 1
            Dict(x=Box(0, 1, (1,)), action_mask=MultiBinary(2)), Discrete(2) | {"x": [0], "action_mask": [True, False]} | {} | action == 0
            Box(0, 1, (1,)), Discrete(3); self.action_masks = lambda: [False, False, True] | [0] | {}       | action == 2
            """)
    void aMaskBindsEveryChoice(String spaces, String seen, String info, String legal) {
        add("mine.py", code(spaces, seen, info, "assert " + legal));
        assertThat(train("env=my-world steps=300").record().finished()).isTrue();
    }

    @Test
    @Tag("long")
    void itsArgumentsAreSettingsAndItsRunsAreTheSameOnAnyNumberOfCores() {
        assertThat(problems(world(""), "")).isEmpty();
        String settings = "env=my-world env.size=7 env.pay=0.5 copies=9" + SMALL;
        Run run = train(settings + "steps=450 threads=1");
        assertThat(run.curve(first(run)).column("length")).containsOnly(7);
        assertThat(first(run).greedy().evalReturn()).isCloseTo(7 * 0.25, within(0.2));
        assertThat(resume(train(settings + "steps=225"), null, 225L).record().digest())
                .isEqualTo(run.record().digest());
    }

    @Test
    @Tag("long")
    void aWorldThatDrawsOnTheSharedGeneratorsStillReproduces() {
        assertThat(problems(world("reward = random.random() + np.random.rand() + self.action_space.sample()"), ""))
                .isEmpty();
        String settings = "env=my-world copies=3" + SMALL;
        assertThat(resume(train(settings + "steps=51"), null, 48L).record().digest())
                .isEqualTo(train(settings + "steps=99").record().digest());
    }

    @Test
    void oneThatIgnoresItsSeedIsToldSo() {
        assertThat(problems(world("reward = np.random.default_rng().random()"), ""))
                .singleElement()
                .asString()
                .contains("ignores its seed", "self.np_random");
        assertThat(train("env=my-world copies=2 steps=16" + SMALL).record().claimsToReproduce())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 / 0                  | mine.py", line 19, in step
            sys.exit("enough")     | SystemExit: enough
            os.abort()             | it crashed with an abort
            input()                | EOFError
            return 0, 0, False, {} | step() returns (observation, reward, terminated, truncated, info)
            reward = None          | its reward None is not one number
            return [1, 2], 0, False, False, {} | its observation has 2 numbers
            """)
    void aFailureNamesItsCauseEpisodeAndStepAndTheRunIsKept(String fault, String message) {
        world("if self.episodes == 300 and self.steps == 2: " + fault);
        assertThatThrownBy(() -> train("env=my-world copies=2 steps=9000" + SMALL))
                .isInstanceOf(PluginFailure.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("<renfort>")
                .satisfies(failure -> {
                    Matcher place = Pattern.compile("at step (\\d+) of training, in episode (\\d+), step 2 of copy 1 ")
                            .matcher(failure.getMessage());
                    assertThat(place.find()).as(failure.getMessage()).isTrue();
                    long step = Long.parseLong(place.group(1));
                    // Each episode before had three steps, and both copies have made a first.
                    assertThat(step).isEqualTo(3 * Long.parseLong(place.group(2)));
                    assertThat(first(last()).training().steps()).isBetween(2 * step / 3, step);
                });
    }

    @Test
    void aWorldInAPackageIsMadeOfItsModulesAndData() {
        write("pack/__init__.py", "");
        write("pack/rules.py", "PAY = float(open('pay.txt').read())");
        write("pay.txt", "2");
        write("unrelated.py", "raise SystemExit");
        Plugin plugin = add(
                "pack/mine.py",
                "from .rules import PAY\n" + code("Discrete(2), Discrete(2)", "0", "{}", "reward = PAY"));
        assertThat(plugin.files())
                .map(PluginFile::name)
                .containsExactlyInAnyOrder("pack/mine.py", "pack/__init__.py", "pack/rules.py", "pay.txt");
        assertThat(first(train("env=my-world steps=9")).greedy().evalReturn()).isEqualTo(6);
        assertThat(folder.resolve("pack/__pycache__")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            env.name=cartpole                                | did you mean 'CartPole-v1'?
            env.name=os:CartPole-v1                          | cannot name a module
            env.name=FrozenLake-v1 env.options=slippery:no   | unexpected keyword argument 'slippery'
            env.name=FrozenLake-v1 env.options=desc:a/b      | cannot name a file or a module
            env.name=CartPole-v1 env.options=render_mode:human | Renfort sets the render mode
            seed=0                                           | needs a world's name
            """)
    void aWrongSettingIsRefusedWithItsCause(String settings, String message) {
        assertThatThrownBy(() -> train("env=gymnasium " + settings))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theFilesThatItReallyOpensCountAndThoseThatItWritesDoNot() {
        write("own/which.json", "\"../data/" + "pay.csv\"");
        write("common/rules.py", "FACTOR = 1");
        write("data/pay.csv", "2");
        Path log = write("own/log.txt", "kept");
        String start =
                "import sys, json\nsys.path.insert(0, '../common')\nimport rules\nNAMES = ['log.txt']\nPAY = float(open(json.load(open('which.json'))).read())\n";
        Plugin plugin = add(
                "own/mine.py",
                start
                        + code(
                                        "Discrete(2), Discrete(2); self.log = open(NAMES[0], mode)",
                                        "0",
                                        "{}",
                                        "reward = self.pay * rules.FACTOR; self.log.write('x')")
                                .replace("pay=1.0", "pay=PAY, mode='a'"));
        assertThat(plugin.files())
                .map(PluginFile::name)
                .containsExactlyInAnyOrder("mine.py", "rules.py", "which.json", "pay.csv");
        assertThat(log).hasContent("kept");
        write("data/pay.csv", "7.0");
        assertThat(add(folder.resolve("own/mine.py")).codeHash().get())
                .isNotEqualTo(plugin.codeHash().get());
        assertThat(first(train("env=my-world env.pay=2 steps=9")).greedy().evalReturn())
                .isEqualTo(6);
        assertThat(log).content().endsWith("x".repeat(309));
    }

    @Test
    void settingsArriveAsTheKindsThatTheConstructorExpects() {
        add(
                "mine.py",
                "import dataclasses\n@dataclasses.dataclass\nclass Rules:\n    a: int = 1\n    b: str = 'x'\n"
                        + code(
                                        "Discrete(2), Discrete(2); assert (env_config, rules, cost, flags, seed, size) == ({'n': 5, 'hard': True}, Rules(2), 0.5, [False, 'up'], 7, 4) and type(size) is int",
                                        "0",
                                        "{}",
                                        "")
                                .replace(
                                        "self, size=3,",
                                        "self, env_config, rules=Rules(), cost=1, flags=[1], seed=None, size=3,"));
        assertThat(train(
                                "env=my-world env.env-config=n:5,hard:yes env.rules=a:2 env.cost=0.5 env.flags=(false,up) env.init-seed=7 env.size=4 steps=9")
                        .record()
                        .finished())
                .isTrue();
    }

    @Test
    void aClassHasTheDefaultsThatItIsRegisteredWith() {
        add(
                "mine.py",
                code("Discrete(9), Discrete(2)", "self.steps", "{}", "reward = self.pay")
                        + "gym.register('Mine-v0', entry_point=MyWorld, kwargs={'pay': 2.5})\n");
        Run run = train("env=my-world episodes=3");
        assertThat(run.record().experiment()).containsEntry("env.pay", "2.5");
        assertThat(first(run).training().meanReturn()).isEqualTo(7.5);
        assertThat(first(train("env=my-world episodes=3 env.pay=1")).training().meanReturn())
                .isEqualTo(3);
    }
}
