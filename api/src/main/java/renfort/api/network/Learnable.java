package renfort.api.network;

import java.util.List;

/** Something that {@link Adam} can improve. */
public interface Learnable extends Saved {
    List<Weights> weights();
}
