/** What the engine and the bridge to worlds in other languages share. No other module sees it. */
package renfort.api.program;
