package renfort.api.vector;

/**
 * A batch of actions, by lane.
 *
 * @param index of a named action
 * @param numbers of a real action, where -1 and 1 stand for the ends of each range. The engine clips them to that, and
 *     scales them for the world; they come back in {@link Steps} as they were chosen
 */
@SuppressWarnings("ArrayRecordComponent") // Batches are filled again and again, and never compared.
public record Choices(int[] index, float[][] numbers) {
    public static Choices blank(int lanes, Actions actions) {
        return new Choices(new int[lanes], new float[lanes][actions instanceof Actions.Real ? actions.size() : 0]);
    }
}
