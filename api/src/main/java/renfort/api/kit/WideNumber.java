package renfort.api.kit;

/**
 * The number mantissa × 2^(256 scale). The chance of crossing a long chain against its drift lies far below the least
 * double, yet decides where the chain ends. Within a double's range, each operation rounds just as a double's does.
 */
record WideNumber(double mantissa, int scale) {
    static final WideNumber ZERO = new WideNumber(0, 0);

    static WideNumber of(double value) {
        return of(value, 0);
    }

    /** Brings the mantissa between 2^-128 and 2^128, so that a product of two is safe. */
    static WideNumber of(double mantissa, int scale) {
        double size = Math.abs(mantissa);
        if (size >= 0x1p128 && size <= Double.MAX_VALUE) {
            return of(mantissa * 0x1p-256, scale + 1);
        }
        return size < 0x1p-128 && size > 0 ? of(mantissa * 0x1p256, scale - 1) : new WideNumber(mantissa, scale);
    }

    WideNumber plus(WideNumber other) {
        if (mantissa == 0 || other.mantissa == 0) {
            return mantissa == 0 ? other : this;
        }
        int larger = Math.max(scale, other.scale);
        return of(at(larger) + other.at(larger), larger);
    }

    WideNumber times(WideNumber other) {
        return of(mantissa * other.mantissa, scale + other.scale);
    }

    WideNumber over(WideNumber other) {
        return of(mantissa / other.mantissa, scale - other.scale);
    }

    /** The nearest double, which may be 0 or infinite. */
    double value() {
        return at(0);
    }

    private double at(int otherScale) {
        return scale == otherScale
                ? mantissa
                : Math.scalb(mantissa, 256 * Math.max(-8, Math.min(8, scale - otherScale)));
    }
}
