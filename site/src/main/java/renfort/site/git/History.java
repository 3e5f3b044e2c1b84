package renfort.site.git;

import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import renfort.api.InputException;

/** The commits of the current branch, and of the branches that were asked for. No other is read. */
public final class History {
    /** How much of a history there is. */
    public enum State {
        WHOLE,
        SHALLOW,
        EMPTY,
        /** There is no git, or no repository that it will read. */
        ABSENT
    }

    /**
     * The work on a branch.
     *
     * @param commits its own, in no order
     * @param merged when it was last merged, if nothing of it is left over
     * @param whole false if a shallow clone lacks its first commits
     */
    public record Work(List<Commit> commits, Optional<LocalDateTime> merged, boolean whole) {
        public Optional<LocalDateTime> first() {
            return commits.stream()
                    .map(Commit::time)
                    .min(Comparator.naturalOrder())
                    .filter(time -> whole);
        }

        public Optional<LocalDateTime> last() {
            return merged.or(() -> commits.stream().map(Commit::time).max(Comparator.naturalOrder()));
        }
    }

    private final State state;
    private final String branch;
    private final Map<String, Commit> commits = new LinkedHashMap<>();
    private final Map<String, List<String>> tips = new HashMap<>();
    private final Set<String> current;

    public History(Git git, Set<String> branches) {
        Optional<String> shallow = git.ask("rev-parse", "--is-shallow-repository");
        Optional<String> head = shallow.flatMap(known -> git.ask("rev-parse", "--verify", "--quiet", "HEAD^{commit}"));
        state = shallow.isEmpty()
                ? State.ABSENT
                : head.isEmpty() ? State.EMPTY : shallow.get().equals("true") ? State.SHALLOW : State.WHOLE;
        branch = head.flatMap(known -> git.ask("symbolic-ref", "--short", "--quiet", "HEAD"))
                .orElse("HEAD");
        head.ifPresent(hash -> read(git, hash, branches));
        current = ancestors(head.orElse(""));
    }

    /** Branches are looked up in git's own list, so that no name from a file is ever an argument. */
    private void read(Git git, String head, Set<String> branches) {
        git.ask("for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes")
                .orElse("")
                .lines()
                .forEach(line -> {
                    String[] parts = line.split(" ", 2);
                    Stream.of(
                                    parts[1].replaceFirst("^refs/(heads|remotes/[^/]+)/", ""),
                                    parts[1].replaceFirst("^refs/remotes/", ""))
                            .filter(branches::contains)
                            .forEach(name -> tips.computeIfAbsent(name, unused -> new ArrayList<>())
                                    .add(parts[0]));
                });
        List<String> log = new ArrayList<>(List.of(
                "log",
                "-z",
                "--no-show-signature",
                "--no-notes",
                "--encoding=UTF-8",
                "--format=" + Commit.FORMAT,
                head));
        tips.values().forEach(log::addAll);
        log.add("--");
        String entries = git.ask(log)
                .orElseThrow(
                        () -> new InputException("git cannot read this repository's history; 'git log' tells why"));
        Stream.of(entries.split("\0", 0)).map(Commit::parse).forEach(commit -> commits.put(commit.hash(), commit));
    }

    public State state() {
        return state;
    }

    /** The current branch's name. */
    public String branch() {
        return branch;
    }

    /** Latest first. */
    public List<Commit> commits() {
        return commits.values().stream()
                .sorted(Comparator.comparing(Commit::time).reversed())
                .toList();
    }

    /** The branches that the current one's merge commits name, earliest first. */
    public List<String> mergedBranches() {
        return merges().sorted(Comparator.comparing(Commit::time))
                .map(Commit::merged)
                .filter(name -> !name.isEmpty() && !name.equals(branch))
                .distinct()
                .toList();
    }

    /** Empty where git cannot tell: the branch is unknown, has no commit yet, is the current one, or was fast-forwarded. */
    public Optional<Work> work(String name) {
        List<String> ends = tips.getOrDefault(name, List.of());
        Set<Commit> own = new LinkedHashSet<>();
        boolean whole = true;
        for (String tip : ends) {
            whole &= collect(tip, current, own);
        }
        boolean open = !own.isEmpty();
        List<Commit> merges = merges().filter(merge -> merge.merged().equals(name)
                        || (merge.merged().isEmpty()
                                && ends.contains(merge.parents().get(1))))
                .toList();
        for (Commit merge : merges) {
            whole &= collect(merge.parents().get(1), ancestors(merge.parents().get(0)), own);
        }
        return !open && merges.isEmpty()
                ? Optional.empty()
                : Optional.of(new Work(
                        List.copyOf(own),
                        merges.stream()
                                .map(Commit::time)
                                .max(Comparator.naturalOrder())
                                .filter(time -> !open),
                        whole));
    }

    private Stream<Commit> merges() {
        return commits.values().stream()
                .filter(commit -> commit.parents().size() > 1 && current.contains(commit.hash()));
    }

    /** Follows first parents down to the trunk, and says whether they led all the way there. */
    private boolean collect(String tip, Set<String> trunk, Set<Commit> own) {
        Commit commit = commits.get(tip);
        while (commit != null && !trunk.contains(commit.hash())) {
            own.add(commit);
            commit = commit.parents().isEmpty()
                    ? null
                    : commits.get(commit.parents().get(0));
        }
        return commit != null || state != State.SHALLOW;
    }

    private Set<String> ancestors(String hash) {
        Set<String> found = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(hash));
        while (!open.isEmpty()) {
            Commit commit = commits.get(open.pop());
            if (commit != null && found.add(commit.hash())) {
                commit.parents().forEach(open::push);
            }
        }
        return found;
    }
}
