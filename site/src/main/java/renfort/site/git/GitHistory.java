package renfort.site.git;

import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import renfort.api.InputException;

/**
 * The commits of the current branch, and of the branches that were asked for. No other is read. Of a repository that
 * holds more than the project, it gives only the commits that touch the project.
 */
public final class GitHistory {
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
            return merged.or(() -> latest(commits.stream()));
        }
    }

    private final State state;
    private final String branch;
    private final Map<String, Commit> commits = new LinkedHashMap<>();
    private final Map<String, List<String>> tips = new HashMap<>();
    private final Set<String> current;
    // The hashes of other projects' commits, which serve only to follow the branches.
    private final Set<String> foreign = new HashSet<>();

    public GitHistory(Git git, Set<String> branches) {
        Optional<String> shallow = git.ask("rev-parse", "--is-shallow-repository");
        Optional<String> head = shallow.flatMap(known -> git.ask("rev-parse", "--verify", "--quiet", "HEAD^{commit}"));
        branch = head.flatMap(known -> git.ask("symbolic-ref", "--short", "--quiet", "HEAD"))
                .orElse("HEAD");
        head.ifPresent(hash -> read(git, hash, branches));
        current = ancestors(head.orElse(""));
        boolean isShallow = shallow.equals(Optional.of("true"));
        if (head.isPresent() && git.isSubfolder()) {
            narrow(git, head.get(), isShallow);
        }
        state = shallow.isEmpty()
                ? State.ABSENT
                : isShallow ? State.SHALLOW : foreign.size() == commits.size() ? State.EMPTY : State.WHOLE;
    }

    /** Branches are looked up in git's own list, so that no name from a file is ever an argument. */
    private void read(Git git, String head, Set<String> branches) {
        String refs = git.ask("for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes")
                .orElse("");
        for (String line : refs.lines().toList()) {
            String[] parts = line.split(" ", 2);
            Stream.of("^refs/(heads|remotes/[^/]+)/", "^refs/remotes/")
                    .map(start -> parts[1].replaceFirst(start, ""))
                    .filter(branches::contains)
                    .forEach(name -> tips.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(parts[0]));
        }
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
        String entries = git.ask(log, "").orElseThrow(GitHistory::unreadable);
        Stream.of(entries.split("\0", 0)).map(Commit::parse).forEach(commit -> commits.put(commit.hash(), commit));
    }

    /** Finds the commits that leave the project's folder as it was, or only bring the trunk into another branch. */
    private void narrow(Git git, String head, boolean isShallow) {
        String questions = commits.keySet().stream().map(hash -> hash + ":./\n").collect(Collectors.joining());
        Iterator<String> trees = git.ask(List.of("cat-file", "--batch-check=%(objectname)"), questions)
                .orElseThrow(GitHistory::unreadable)
                .lines()
                .map(answer -> answer.endsWith(" missing") ? "" : answer)
                .iterator();
        commits.replaceAll((hash, commit) -> commit.withTree(trees.next()));
        Set<String> trunk = Stream.iterate(
                        commits.get(head),
                        Objects::nonNull,
                        commit -> firstParent(commit).orElse(null))
                .map(Commit::hash)
                .collect(Collectors.toSet());
        for (Commit commit : commits.values()) {
            // A shallow clone cannot tell what its first commits changed.
            String before = firstParent(commit).map(Commit::tree).orElse(isShallow ? commit.tree() : "");
            if (commit.tree().equals(before)
                    || commit.merged().equals(branch)
                    || commit.parents().stream().skip(1).anyMatch(trunk::contains)) {
                foreign.add(commit.hash());
            }
        }
    }

    private Optional<Commit> firstParent(Commit commit) {
        return commit.parents().stream().findFirst().map(commits::get);
    }

    private boolean isOurs(Commit commit) {
        return !foreign.contains(commit.hash());
    }

    private static InputException unreadable() {
        return new InputException("git cannot read this repository's history; 'git log' tells why");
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
                .filter(this::isOurs)
                .sorted(Comparator.comparing(Commit::time).reversed())
                .toList();
    }

    /** The branches that the current one's merge commits name, earliest first. */
    public List<String> mergedBranches() {
        return merges().filter(this::isOurs)
                .sorted(Comparator.comparing(Commit::time))
                .map(Commit::merged)
                .filter(name -> !name.isEmpty() && !name.equals(branch))
                .distinct()
                .toList();
    }

    /** Whether a branch of this name exists, or has been merged. */
    public boolean knows(String name) {
        return tips.containsKey(name) || merges().anyMatch(merge -> brings(merge, name));
    }

    /** Empty where git cannot tell: the branch is unknown, has no commit yet, is the current one, or was fast-forwarded. */
    public Optional<Work> work(String name) {
        Set<Commit> own = new HashSet<>();
        tips.getOrDefault(name, List.of()).forEach(tip -> own.addAll(own(name, tip, current)));
        Optional<LocalDateTime> lastOpen = latest(own.stream());
        List<Commit> merges = merges().filter(merge -> brings(merge, name)).toList();
        // A squash leaves the branch's own commits out of the trunk, but not its files.
        Optional<LocalDateTime> merged = latest(merges.stream())
                .or(() -> squashed(name, own))
                .filter(time -> lastOpen.filter(time::isBefore).isEmpty());
        if (lastOpen.isEmpty() || merged.isEmpty()) {
            merges.forEach(merge -> own.addAll(
                    own(name, merge.parents().get(1), ancestors(merge.parents().get(0)))));
        }
        boolean whole = state != State.SHALLOW
                || own.stream().noneMatch(commit -> commit.parents().isEmpty());
        own.removeIf(commit -> !isOurs(commit));
        return name.equals(branch) || (own.isEmpty() && merged.isEmpty())
                ? Optional.empty()
                : Optional.of(new Work(List.copyOf(own), merged, whole));
    }

    private boolean brings(Commit merge, String name) {
        return merge.merged().isEmpty()
                ? merge.mentions(name)
                        || tips.getOrDefault(name, List.of())
                                .contains(merge.parents().get(1))
                : merge.merged().equals(name);
    }

    /** When the trunk first had exactly the files of a branch's tip, if that is after the branch began. */
    private Optional<LocalDateTime> squashed(String name, Set<Commit> own) {
        Set<String> trees = own.stream()
                .filter(commit -> tips.getOrDefault(name, List.of()).contains(commit.hash()))
                .map(Commit::tree)
                .collect(Collectors.toSet());
        return commits.values().stream()
                .filter(commit -> trees.contains(commit.tree()) && current.contains(commit.hash()))
                .map(Commit::time)
                .min(Comparator.naturalOrder());
    }

    private static Optional<LocalDateTime> latest(Stream<Commit> some) {
        return some.map(Commit::time).max(Comparator.naturalOrder());
    }

    private Stream<Commit> merges() {
        return commits.values().stream()
                .filter(commit -> commit.parents().size() > 1 && current.contains(commit.hash()));
    }

    /** What a tip has that neither the trunk has, nor another task's branch that it was started from. */
    private List<Commit> own(String name, String tip, Set<String> trunk) {
        Set<String> own = ancestors(tip);
        own.removeAll(trunk);
        tips.forEach((other, ends) -> ends.stream()
                .filter(end -> !other.equals(name) && !end.equals(tip) && own.contains(end))
                .forEach(end -> own.removeAll(ancestors(end))));
        return commits.values().stream()
                .filter(commit -> own.contains(commit.hash()))
                .toList();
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
