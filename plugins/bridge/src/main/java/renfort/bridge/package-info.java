/**
 * Worlds that a child process plays, by the protocol of {@code docs/protocol.md}. A {@link renfort.bridge.Program} says how to
 * start one, and a {@link renfort.bridge.Child} is one that runs. {@link renfort.bridge.Copies} spreads the copies of a world
 * over children. The other end of the protocol is in the resources {@code renfort.h} and {@code host.py}.
 */
package renfort.bridge;
