/** Sets stored runs side by side or ranks them: the metrics that they are judged by, and what their seeds can tell. */
package renfort.engine.comparison;
