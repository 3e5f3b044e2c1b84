/** The installed plugins, their kinds, the slots that they sit in, and who is blamed when one fails. */
package renfort.engine.catalog;
