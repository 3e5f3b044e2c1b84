package renfort.engine.checks;

/**
 * One rule of the contract, and how a plugin fared.
 *
 * @param problem what went wrong and the likely mistake; empty if the rule holds
 */
public record Finding(String rule, boolean passed, String problem) {}
