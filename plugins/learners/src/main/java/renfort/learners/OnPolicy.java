package renfort.learners;

import renfort.api.LearnerProvider;

/** Makes a learner whose values are those of the policy that it plays, exploration included. */
interface OnPolicy extends LearnerProvider {
    @Override
    default boolean estimatesOwnPolicy() {
        return true;
    }
}
