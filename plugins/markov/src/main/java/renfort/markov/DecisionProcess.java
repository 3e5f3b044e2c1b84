package renfort.markov;

import java.util.List;
import java.util.Map;
import renfort.api.Environment;
import renfort.api.EnvironmentProvider;
import renfort.api.kit.Described;
import renfort.api.setting.Input;
import renfort.api.setting.InputType;
import renfort.api.setting.Parameter;
import renfort.api.setting.Table;
import renfort.api.table.Columns;

/** Any decision process, from a table of its outcomes. */
public final class DecisionProcess extends Described implements EnvironmentProvider {
    private static final String EXAMPLE = """
            state,action,next_state,probability,reward,terminated
            new,run,new,0.7,10
            new,run,worn,0.3,10
            worn,run,worn,0.6,6
            worn,run,broken,0.4,6
            worn,service,new,1,-5
            broken,replace,new,1,-40
            broken,scrap,scrapped,1,0,yes
            """;
    private static final Parameter<Input> FILE = Parameter.table(
            "file", "machine", List.of("machine"), "state,action,next_state,probability,reward and perhaps terminated");
    private static final Parameter<Input> START = new Parameter<>(
            "start",
            new InputType(InputType.Content.TABLE_OR_WORD, List.of()),
            "",
            "a state, or a table of state,probability; the first state if empty");

    private static final Parameter<Boolean> LITERAL =
            Parameter.flag("literal", false, "take names as they are spelt: 01 is not 1, and NA is a state");

    public DecisionProcess() {
        super("mdp", "Any decision process, from a table", FILE, Columns.SETTING, START, LITERAL);
    }

    @Override
    public Map<String, String> formerValues() {
        return Map.of(LITERAL.name(), "true");
    }

    @Override
    public Environment create(Request request) {
        Table table = request.get(FILE) instanceof Table own ? own : Table.of("machine", EXAMPLE);
        return new TabledWorld(
                OutcomeTable.read(table, request.get(Columns.SETTING), request.get(LITERAL)), request.get(START));
    }
}
