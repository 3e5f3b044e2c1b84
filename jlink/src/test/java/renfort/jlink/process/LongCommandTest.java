package renfort.jlink.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class LongCommandTest extends InTerminal {
    /** It is deaf to interruptions, and leaves a file once it has begun. */
    private static final String ENDLESS = """
            import renfort.api.*;
            import renfort.api.setting.*;

            public final class Endless implements CommandProvider {
                public String id() { return "endless"; }

                public String summary() { return "Never returns"; }

                public Result run(Settings settings) {
                    new java.io.File("begun").mkdir();
                    while (true) {}
                }
            }
            """;

    @Test
    void ctrlCLeavesAPluginsCommandAndKeepsTheSession() throws Exception {
        Renfort.image(folder).write("mine/Endless.java", ENDLESS);
        start("exec " + LAUNCHER + " --plugins mine", "xterm");
        expect("renfort>");
        type("endless\r");
        Renfort.until(() -> Files.exists(folder.resolve("begun")), this::screen);
        type(CTRL_C, "renfort>");
        type("env gridworld map=windy\r", "env.map=windy", "renfort>");
        type("\004");
        assertThat(terminal.await().status()).isZero();
    }
}
