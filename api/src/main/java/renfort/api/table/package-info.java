/**
 * The kit that reads users' tables as Renfort's own commands do. {@link renfort.api.table.Rows} finds columns by name,
 * {@link renfort.api.table.Names} numbers the states or actions in them, and {@link renfort.api.table.Warnings} gathers
 * what was left out.
 *
 * <pre>{@code
 * Column price = Column.named("price", "prix");
 * Rows rows = Rows.require(table, request.get(Columns.SETTING), List.of(Column.STATE, price), List.of());
 * var states = new Names();
 * for (Table.Line line : rows.lines()) {
 *     prices.put(states.add(rows.name(line, Column.STATE)), rows.number(line, price));
 * }
 * List<String> warnings = rows.warnings().list();
 * }</pre>
 */
package renfort.api.table;
