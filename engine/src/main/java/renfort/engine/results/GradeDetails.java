package renfort.engine.results;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the two values of {@link ExactScores} leave unsaid. These names are the stored format.
 *
 * @param horizon the time limit, if it binds; both values then count no reward beyond it
 * @param bestWithoutLimit whether the policy would be optimal if there were no time limit
 * @param arrival the chance that the policy reaches its goal; null unless it is stranded on the way
 * @param length the exact mean length of a greedy episode, if it is known
 * @param endings the exact chance of each ending, the time limit among them; empty if they are not known
 */
public record GradeDetails(
        @Nullable Long horizon,
        boolean bestWithoutLimit,
        @Nullable Double arrival,
        @Nullable Double length,
        Map<String, Double> endings) {}
