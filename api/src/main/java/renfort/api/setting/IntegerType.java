package renfort.api.setting;

record IntegerType(int min, int max) implements Type<Integer> {
    @Override
    public Integer parse(String text) {
        return (int) Numbers.parseWhole(text, min, max);
    }

    @Override
    public String format(Integer value) {
        return value.toString();
    }

    @Override
    public String description() {
        return "a whole number from " + min + " to " + max;
    }

    @Override
    public boolean isWhole() {
        return true;
    }
}
