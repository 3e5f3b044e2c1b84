package renfort.khepera;

import java.util.Optional;
import renfort.api.InputException;
import renfort.api.setting.Numbers;
import renfort.api.setting.Parameter;
import renfort.api.setting.Type;

/** A point of a room, in millimetres. */
record Place(double x, double y) {
    /** A parameter that is {@code x,y}, or {@code random}. */
    static Parameter<Optional<Place>> parameter(String name, String help) {
        return new Parameter<>(name, new PlaceType(), PlaceType.RANDOM, help);
    }

    double distance(double otherX, double otherY) {
        return Math.sqrt((x - otherX) * (x - otherX) + (y - otherY) * (y - otherY));
    }

    @Override
    public String toString() {
        return "(" + Numbers.round(x, 8) + ", " + Numbers.round(y, 8) + ")";
    }

    private record PlaceType() implements Type<Optional<Place>> {
        static final String RANDOM = "random";

        @Override
        public Optional<Place> parse(String text) {
            String[] parts = text.replaceAll("[()]", "").split(",", -1);
            if (text.equalsIgnoreCase(RANDOM)) {
                return Optional.empty();
            } else if (parts.length != 2) {
                throw new InputException("'" + text + "' is not " + description());
            }
            return Optional.of(new Place(Numbers.parse(parts[0]), Numbers.parse(parts[1])));
        }

        @Override
        public String format(Optional<Place> value) {
            return value.map(place -> Numbers.format(place.x) + "," + Numbers.format(place.y))
                    .orElse(RANDOM);
        }

        @Override
        public String description() {
            return "x,y in millimetres, or " + RANDOM;
        }
    }
}
