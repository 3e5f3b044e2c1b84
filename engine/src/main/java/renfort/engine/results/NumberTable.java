package renfort.engine.results;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import renfort.engine.files.Csv;

/** Named columns of numbers, stored as CSV that reads back exactly. */
public record NumberTable(List<String> columns, List<double[]> rows) {
    public static NumberTable read(Reader in) throws IOException {
        try (CsvReader<CsvRecord> csv = Csv.open(CsvReader.builder(), in)) {
            Iterator<CsvRecord> records = csv.iterator();
            if (!records.hasNext()) {
                throw new IOException("a table is empty");
            }
            List<String> columns = records.next().getFields();
            List<double[]> rows = new ArrayList<>();
            records.forEachRemaining(record -> rows.add(
                    record.getFields().stream().mapToDouble(Double::parseDouble).toArray()));
            return new NumberTable(columns, rows);
        } catch (CsvParseException | NumberFormatException e) {
            throw new IOException("a table is malformed", e);
        }
    }

    /** Writes the table, and leaves the writer open. */
    public void write(Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        csv.writeRecord(columns);
        rows.forEach(row ->
                csv.writeRecord(Arrays.stream(row).mapToObj(NumberTable::text).toList()));
        csv.flush();
    }

    /** A column's numbers. A column that is absent, such as an ending that never came, is all zeros. */
    public double[] column(String name) {
        int index = columns.indexOf(name);
        return rows.stream().mapToDouble(row -> index < 0 ? 0 : row[index]).toArray();
    }

    /** A column's mean over one or more rows, each as wide as it advances another column from 0. */
    public double meanAlong(String x, String name) {
        double[] ends = column(x);
        double[] heights = column(name);
        return IntStream.range(0, ends.length)
                        .mapToDouble(i -> heights[i] * (ends[i] - (i == 0 ? 0 : ends[i - 1])))
                        .sum()
                / ends[ends.length - 1];
    }

    public NumberTable without(List<String> unwanted) {
        int[] kept = IntStream.range(0, columns.size())
                .filter(i -> !unwanted.contains(columns.get(i)))
                .toArray();
        return new NumberTable(
                IntStream.of(kept).mapToObj(columns::get).toList(),
                rows.stream()
                        .map(row -> IntStream.of(kept).mapToDouble(i -> row[i]).toArray())
                        .toList());
    }

    /** A number that reads back exactly, with no fraction if it is whole. */
    public static String text(double value) {
        return value == Math.rint(value) && Math.abs(value) < 1e15
                ? Long.toString((long) value)
                : Double.toString(value);
    }
}
