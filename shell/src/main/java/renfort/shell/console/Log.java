package renfort.shell.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.FileSize;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The log file. It is wired by hand, so that no default of Logback can ever print over the prompt. */
public final class Log {
    private static @Nullable Logger logger;

    private Log() {}

    public static Optional<Path> file() {
        return UserFolders.state().map(folder -> folder.resolve("renfort.log"));
    }

    public static synchronized Logger get() {
        if (logger == null) {
            var context = new LoggerContext();
            context.setMDCAdapter(new LogbackMDCAdapter());
            ch.qos.logback.classic.Logger own = context.getLogger("renfort");
            file().ifPresent(file -> own.addAppender(appender(context, file)));
            logger = own;
        }
        return logger;
    }

    private static RollingFileAppender<ILoggingEvent> appender(LoggerContext context, Path file) {
        var encoder = new PatternLayoutEncoder();
        encoder.setContext(context);
        encoder.setCharset(UTF_8);
        encoder.setPattern("%date %-5level %message%n");
        encoder.start();

        var appender = new RollingFileAppender<ILoggingEvent>();
        appender.setContext(context);
        appender.setFile(file.toString());
        appender.setEncoder(encoder);

        var rolling = new FixedWindowRollingPolicy();
        rolling.setContext(context);
        rolling.setParent(appender);
        rolling.setFileNamePattern(file.toString().replaceAll("[%()]", "\\\\$0") + ".%i");
        rolling.setMaxIndex(1);
        rolling.start();

        var trigger = new SizeBasedTriggeringPolicy<ILoggingEvent>();
        trigger.setContext(context);
        trigger.setMaxFileSize(new FileSize(FileSize.MB_COEFFICIENT));
        trigger.start();

        appender.setRollingPolicy(rolling);
        appender.setTriggeringPolicy(trigger);
        appender.start();
        return appender;
    }
}
