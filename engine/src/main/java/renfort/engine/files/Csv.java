package renfort.engine.files;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import java.io.Reader;

/** Opens CSV without FastCSV's own limits, of which the tightest is 16,384 cells a row. */
public final class Csv {
    // FastCSV doubles its buffers up to a limit, so that must stay clear of overflow.
    private static final int LARGEST = 1 << 30;

    private Csv() {}

    public static CsvReader<CsvRecord> open(CsvReader.CsvReaderBuilder dialect, Reader in) {
        return dialect.maxBufferSize(LARGEST)
                .build(
                        CsvRecordHandler.of(limits ->
                                limits.maxFields(LARGEST).maxFieldSize(LARGEST).maxRecordSize(LARGEST)),
                        in);
    }
}
