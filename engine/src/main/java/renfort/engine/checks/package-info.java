/**
 * The command {@code plugin check}: the rules that each kind of plugin must keep, and the tiny worlds that learners are
 * tried on.
 */
package renfort.engine.checks;
