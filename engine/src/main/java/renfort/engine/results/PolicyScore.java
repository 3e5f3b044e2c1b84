package renfort.engine.results;

/** A frozen policy's episodes, and its exact value in the same world. */
public record PolicyScore(Evaluation evaluation, Grade grade) {}
