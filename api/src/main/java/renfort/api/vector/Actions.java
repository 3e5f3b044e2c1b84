package renfort.api.vector;

import java.util.List;
import java.util.Set;
import renfort.api.setting.Range;

/** What an agent can do: pick a name, or give real numbers. */
public sealed interface Actions {
    /** How many names there are, or how many numbers make one action. */
    int size();

    static Actions named(String... names) {
        return new Named(List.of(names));
    }

    static Actions real(Range... bounds) {
        return new Real(Box.of(bounds));
    }

    /** An action is an index into the names. */
    record Named(List<String> names) implements Actions {
        public Named {
            names = List.copyOf(names);
            if (names.isEmpty() || Set.copyOf(names).size() < names.size()) {
                throw new IllegalArgumentException("a world needs one or more actions, each with its own name");
            }
        }

        @Override
        public int size() {
            return names.size();
        }
    }

    /** An action is a number within each of the box's ranges. */
    record Real(Box box) implements Actions {
        public Real {
            if (!box.bounds().stream().allMatch(range -> Float.isFinite((float) range.max() - (float) range.min()))) {
                throw new IllegalArgumentException("a real action needs finite bounds, unlike " + box.bounds());
            }
        }

        @Override
        public int size() {
            return box.size();
        }
    }
}
