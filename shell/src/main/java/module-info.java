import org.jspecify.annotations.NullMarked;

/** The {@code renfort} command and its prompt. It parses, calls the engine and prints. */
@NullMarked
module renfort.shell {
    requires static org.jspecify;
    requires renfort.engine;
    requires renfort.site;
    requires ch.qos.logback.classic;
    requires ch.qos.logback.core;
    requires java.logging;
    requires org.apache.commons.compress;
    requires org.jline.nativ;
    requires org.jline.reader;
    requires org.slf4j;

    // The engine writes their records as JSON.
    opens renfort.shell.commands to
            renfort.engine;
    opens renfort.shell.printing to
            renfort.engine;
}
