/** The networks' kernels on the JDK's Vector API. They give the same bits as the plain loops, several times faster. */
package renfort.kernels;
