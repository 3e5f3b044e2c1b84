/** The command {@code audit}: judges from random play whether what an agent perceives is enough to learn from. */
package renfort.engine.audit;
