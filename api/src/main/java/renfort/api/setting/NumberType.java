package renfort.api.setting;

record NumberType(Range range) implements Type<Double> {
    @Override
    public Double parse(String text) {
        return range.check(Numbers.parse(text));
    }

    @Override
    public String format(Double value) {
        return Numbers.format(value);
    }

    @Override
    public String description() {
        return range.description();
    }
}
