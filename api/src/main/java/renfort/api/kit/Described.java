package renfort.api.kit;

import java.util.List;
import renfort.api.Provider;
import renfort.api.setting.Parameter;

/** A provider's id, summary and parameters, in one call of the constructor. */
public abstract class Described implements Provider {
    private final String id;
    private final String summary;
    private final List<Parameter<?>> parameters;

    protected Described(String id, String summary, Parameter<?>... parameters) {
        this.id = id;
        this.summary = summary;
        this.parameters = List.of(parameters);
    }

    @Override
    public final String id() {
        return id;
    }

    @Override
    public final String summary() {
        return summary;
    }

    @Override
    public final List<Parameter<?>> parameters() {
        return parameters;
    }
}
