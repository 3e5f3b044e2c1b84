package renfort.learners;

import java.util.stream.Stream;
import renfort.api.LearnerProvider;
import renfort.api.kit.Described;
import renfort.api.setting.Parameter;

/** Makes a learner whose own parameters are followed by a table's: the step size and the initial values. */
abstract class TableProvider extends Described implements LearnerProvider {
    TableProvider(String id, String summary, Parameter<?>... own) {
        super(id, summary, withTable(own));
    }

    private static Parameter<?>[] withTable(Parameter<?>... own) {
        return Stream.concat(Stream.of(own), Stream.of(TableLearner.ALPHA, TableLearner.INITIAL))
                .toArray(Parameter<?>[]::new);
    }
}
