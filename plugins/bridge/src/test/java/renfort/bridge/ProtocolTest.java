package renfort.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import renfort.api.Drawable;
import renfort.api.Ending;
import renfort.api.Factor;
import renfort.api.Feedback;
import renfort.api.InputException;
import renfort.api.Rng;
import renfort.api.program.ProgramFailure;
import renfort.api.setting.Range;

class ProtocolTest {
    private static final String DESCRIPTION = """
            actions left stay right
            factors row:8 charge:empty,full
            numbers 0..640 -inf..inf 4*0..1
            board 1 2 3
            endings won:success lost:FAILURE drawn
            measures coins
            legal
            picture
            copies 9
            tempo 30
            keys left:left none:stay
            suggest max-steps=500
            warning Mind the gap.
            """;

    /** Hands its bytes over a few at a time, as a pipe may. */
    private static InputStream trickling(byte[] bytes, Rng random) {
        return new FilterInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            public int read(byte[] into, int from, int count) throws IOException {
                return super.read(into, from, Math.min(count, 1 + random.nextInt(700)));
            }
        };
    }

    private static byte[] frame(byte[] content) {
        return ByteBuffer.allocate(4 + content.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(content.length)
                .put(content)
                .array();
    }

    private static Reply reply(byte[] content) throws IOException {
        var reply = new Reply();
        reply.readFrom(new ByteArrayInputStream(frame(content)));
        return reply;
    }

    @Test
    void aRequestHasTheBytesThatTheManualGives() throws IOException {
        var out = new ByteArrayOutputStream();
        new Request().begin('s').integer(258).number(1.0).text("é").writeTo(out);
        assertThat(HexFormat.of().formatHex(out.toByteArray()))
                .isEqualTo("0f000000" + "73" + "02010000" + "000000000000f03f" + "c3a9");
    }

    @Test
    void whateverIsWrittenIsReadBackHoweverThePipeCutsIt() throws IOException {
        var random = new Rng(0);
        var request = new Request();
        var out = new ByteArrayOutputStream();
        List<long[]> sent = Stream.generate(() -> LongStream.generate(random::nextLong)
                        .limit(random.nextInt(1 << random.nextInt(14)))
                        .toArray())
                .limit(300)
                .toList();
        for (long[] values : sent) {
            request.begin('\0');
            LongStream.of(values).forEach(value -> request.integer((int) value).number((double) value));
            request.writeTo(out);
        }
        InputStream in = trickling(out.toByteArray(), random);
        var reply = new Reply();
        for (long[] values : sent) {
            reply.readFrom(in);
            reply.accepted();
            assertThat(LongStream.of(values)
                            .allMatch(value -> reply.integer() == (int) value && reply.number() == (double) value))
                    .isTrue();
            assertThat(reply.hasMore()).isFalse();
        }
        assertThatThrownBy(() -> reply.readFrom(in)).isInstanceOf(EOFException.class);
    }

    @Test
    void aFrameThatIsCutShortIsAnEndAndAnAbsurdLengthIsRefusedUnread() {
        byte[] whole = frame(new byte[600]);
        for (int length = 0; length < whole.length; length++) {
            var in = new ByteArrayInputStream(whole, 0, length);
            assertThatThrownBy(() -> new Reply().readFrom(in)).isInstanceOf(EOFException.class);
        }
        assertThatThrownBy(() -> new Reply().readFrom(new ByteArrayInputStream("hello\n".getBytes(UTF_8))))
                .hasMessageContaining("announced 1819043176 bytes");
    }

    @Test
    void anOutcomeIsReadInTheOrderThatTheManualGives() throws IOException {
        var outcome = new Outcome(Description.parse(DESCRIPTION));
        ByteBuffer bytes = ByteBuffer.allocate(55)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(2)
                .putDouble(-1.5)
                .putDouble(4)
                .putInt(3)
                .putInt(1);
        IntStream.range(0, 6).forEach(bytes::putFloat);
        Reply reply = reply(bytes.put(new byte[] {1, 0, 1}).array());
        outcome.read(reply);
        reply.finish();
        float[] observed = new float[6];
        outcome.observe(observed);
        assertThat(observed).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(outcome.state()).isEqualTo(7);
        assertThat(IntStream.range(0, 3).filter(outcome::isLegal)).containsExactly(0, 2);
        List<Object> told = new ArrayList<>();
        outcome.tell(new Feedback() {
            @Override
            public void reward(double amount) {
                told.add(amount);
            }

            @Override
            public void end(Ending ending) {
                told.add(ending);
            }

            @Override
            public void measure(int index, double amount) {
                told.add(amount);
            }
        });
        assertThat(told).containsExactly(-1.5, 4.0, Ending.failure("lost"));
    }

    @Test
    void anyBytesGiveAnOutcomeInRangeOrAFailureInWords() throws IOException {
        var random = new Rng(1);
        var outcome = new Outcome(Description.parse(DESCRIPTION));
        int read = 0;
        for (int round = 0; round < 20_000; round++) {
            byte[] bytes = new byte[random.chance(0.5) ? 56 : 1 + random.nextInt(80)];
            IntStream.range(0, random.nextInt(6))
                    .forEach(unused ->
                            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(1 << (1 + random.nextInt(8))));
            try {
                Reply reply = reply(bytes).accepted();
                outcome.read(reply);
                reply.finish();
                assertThat(bytes).hasSize(56);
                assertThat(outcome.state()).isBetween(0, 15);
                read++;
            } catch (ProgramFailure | InputException e) {
                assertThat(e.getMessage()).isNotNull();
            }
        }
        assertThat(read).isBetween(2000, 18_000);
    }

    @Test
    void aDescriptionSaysWhatItsLinesDo() {
        Description described = Description.parse(DESCRIPTION);
        assertThat(described.factors())
                .containsExactly(Factor.numbered("row", 8), Factor.labelled("charge", "empty", "full"));
        assertThat(described.observations().orElseThrow().shape()).containsExactly(1, 2, 3);
        assertThat(described.observations().orElseThrow().bounds())
                .containsExactly(new Range(0, 640), Range.ANY, Range.UNIT, Range.UNIT, Range.UNIT, Range.UNIT);
        assertThat(described.endings())
                .containsExactly(Ending.success("won"), Ending.failure("lost"), Ending.neutral("drawn"));
        assertThat(described.onScreen()).isEqualTo(new Drawable.Tempo(30, 1, OptionalInt.of(1)));
        assertThat(ProgramEnvironment.space(described).size()).isEqualTo(8 * 2 * 8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            actions a, b, c;factors s:2     | commas
            actions a a;factors s:2         | each with its own name
            actions a;factors s             | like 'column:10'
            actions a;factors s:0           | out of range
            actions a;numbers 1..0          | least to their most
            actions a;numbers 0-1           | like '-1..1'
            actions a;numbers 999999*0..1 2*0..1 | at most 1,000,000
            actions a;factor s:2            | did you mean 'factors'
            actions a                       | what the agent perceives
            real-actions 0..inf;numbers 0..1 | finite bounds
            actions a;numbers 0..1;model    | a world with a model has factors
            actions a;factors s:2;keys up:b | none of its actions
            actions a b;factors s:2000000000;legal | give numbers instead
            """)
    void aWrongDescriptionIsRefusedWithItsCause(String lines, String cause) {
        assertThatThrownBy(() -> Description.parse(lines.replace(';', '\n')))
                .isInstanceOf(ProgramFailure.class)
                .hasMessageContaining(cause);
    }

    @Test
    void anyMutationOfItsTextIsReadOrRefusedInWords() {
        var random = new Rng(2);
        String listing =
                "renfort 1\nreusable\nworld a\nsummary B\nparameter c\tnumber\t0.5\tD\nparameter e\tinteger\t3\t\nparameter f\ttext\t\tG\n";
        int refused = 0;
        for (int round = 0; round < 10_000; round++) {
            var text = new StringBuilder(round % 2 == 0 ? DESCRIPTION : listing);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                String inserted = List.of(
                                "",
                                " ",
                                "\n",
                                "\t",
                                ":",
                                "*",
                                ",",
                                ".",
                                "-",
                                "=",
                                "0",
                                "99999999999",
                                "e999",
                                "\0",
                                "é")
                        .get(random.nextInt(15));
                text.replace(at, Math.min(text.length(), at + random.nextInt(4)), inserted);
            }
            try {
                assertThat(round % 2 == 0 ? Description.parse(text.toString()) : Listing.parse(text.toString()))
                        .isNotNull();
            } catch (ProgramFailure e) {
                assertThat(e.getMessage()).doesNotContain("null", "Exception");
                refused++;
            }
        }
        assertThat(refused).isBetween(2000, 9500);
    }

    @Test
    void anotherVersionIsRefusedByItsNumber() {
        assertThatThrownBy(() -> Listing.parse("renfort 2\nworld a")).hasMessageContaining("speaks version 2");
    }

    @Test
    void aSettingCanNameNoFileAndNoModule() {
        var type = new PlainValue("levels/one.txt");
        Stream.of("levels/one.txt", "hard", "8x8", "(3, -0.5)", "1e-3", "très dur")
                .forEach(text -> assertThat(type.parse(text)).isEqualTo(text));
        Stream.of("a/b", "evil.pkl", "os.path:join", "..", "x.1", "1.txt", "a\nset b c", "'a'", "~")
                .forEach(text ->
                        assertThatThrownBy(() -> type.parse(text)).as(text).isInstanceOf(InputException.class));
    }
}
