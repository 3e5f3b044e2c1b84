/** Turns results into what is seen or exported: charts, maps and CSV. It also opens the renderer that draws them. */
package renfort.engine.views;
