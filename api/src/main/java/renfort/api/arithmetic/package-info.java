/**
 * The arithmetic of networks, which is hidden from plugins. It can never change, since stored runs must reproduce: all is
 * in floats, each product of matrices is one chain of fused multiply-adds in ascending order, and vector lanes run across
 * outputs, never along a sum. So every implementation gives the same bits, however it tiles its work.
 */
package renfort.api.arithmetic;
