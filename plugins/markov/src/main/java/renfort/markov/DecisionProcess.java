package renfort.markov;

import java.util.List;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.kit.Described;
import renfort.api.setting.Input;
import renfort.api.setting.InputType;
import renfort.api.setting.Parameter;
import renfort.api.setting.Table;

/** Any decision process, from a table of its outcomes. */
public final class DecisionProcess extends Described implements EnvironmentProvider {
    private static final String EXAMPLE = """
            state,action,next_state,probability,reward
            new,run,new,0.7,10
            new,run,worn,0.3,10
            worn,run,worn,0.6,6
            worn,run,broken,0.4,6
            worn,service,new,1,-5
            broken,replace,new,1,-40
            broken,scrap,scrapped,1,0
            """;
    private static final Parameter<Input> FILE = Parameter.table(
            "file", "machine", List.of("machine"), "state,action,next_state,probability,reward and perhaps terminated");
    private static final Parameter<Input> START = new Parameter<>(
            "start",
            new InputType(InputType.Content.TABLE_OR_WORD, List.of()),
            "",
            "a state, or a table of state,probability; the first state if empty");

    public DecisionProcess() {
        super("mdp", "Any decision process, from a table", FILE, START);
    }

    @Override
    public Environment create(Request request) {
        return new TabledWorld(
                request.get(FILE) instanceof Table table ? table : Table.of("machine", EXAMPLE), request.get(START));
    }
}
