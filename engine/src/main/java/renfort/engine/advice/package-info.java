/**
 * The command {@code advise}: reads a log of what somebody saw, did and was paid, and finds the rules that it supports.
 * It needs no world.
 */
package renfort.engine.advice;
