package renfort.api.kit;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import renfort.api.scene.Mark;

/**
 * Letters as pen strokes, so that text can be drawn on a machine without fonts. A stroke is a run of points, each two
 * digits: x from 0 to 4, and y from 0 (the top of a capital) through 6 (the baseline) to 8.
 */
final class StrokeFont {
    private static final double ADVANCE = 5.4;
    private static final double UNITS = 8.6;
    // From the space to the tilde, in the order of ASCII.
    private static final String[] GLYPHS = """
            |2024 2626|1011 3031|1115 3135 0242 0444|413010010213334445361605 2027|0640 0010110100 3545463635\
            |4612112031320405162644|2021|30212536|10212516|2125 0244 0442|2125 0343|2617|0343|2626|0640\
            |103041453616050110 3214|112026 1636|01103041420646|01103041423323 334445361605|36300444\
            |400002324345361605|3010010516364544331304|004016|103041423313020110 1304051636454433\
            |1636454130100102133342|2222 2626|2222 2617|410345|0242 0444|014305|01103041422324 2626\
            |34321214344441301001051636|062046 1434|00063645443303 3342413000|4130100105163645|00063645413000\
            |40000646 0333|400006 0333|41301001051636454323|0006 4046 0343|2026 1030 1636|4045361605|0006 400346\
            |000646|0600234046|06004640|103041453616050110|06003041423303|103041453616050110 2447\
            |06003041423303 2346|413010010213334445361605|0040 2026|000516364540|002640|0016233640|0046 4006\
            |002340 2326|00400646|30101636|0046|10303616|122032|0747|1021|12324346 441405163645\
            |0006 0312324345361605|4332120305163645|4046 4332120305163645|044443321203051636|40302126 1242\
            |42473818 4332120305163645|0006 0312324346|2226 2020|32372818 3030|0006 320436|202536\
            |0602 03122326 23324346|0206 0312324346|123243453616050312|0208 0312324345361605\
            |4248 4332120305163645|1216 133242|4212031434453606|10152636 0232|0205163645 4246|022642|0216233642\
            |0246 4206|0226 421808|02420646|30212213242536|2028|10212233242516|04133443""".split("\\|", -1);

    private StrokeFont() {}

    static double width(String text, double size) {
        return text.length() * ADVANCE * size / UNITS;
    }

    /** Accents are dropped, and what is not ASCII becomes a question mark. */
    static List<Mark.Line> strokes(Mark.Text text) {
        String plain = Normalizer.normalize(text.text(), Normalizer.Form.NFKD).replaceAll("\\p{M}", "");
        double unit = text.size() / UNITS;
        double left = text.x() - text.anchor() * (width(plain, text.size()) - (ADVANCE - 4) * unit);
        List<Mark.Line> lines = new ArrayList<>();
        for (int i = 0; i < plain.length(); i++) {
            char letter = plain.charAt(i);
            double x = left + i * ADVANCE * unit;
            for (String stroke : GLYPHS[(letter < ' ' || letter > '~' ? '?' : letter) - ' '].split(" ", -1)) {
                lines.add(new Mark.Line(
                        IntStream.range(0, stroke.length() / 2)
                                .mapToObj(k -> new Mark.Point(
                                        x + unit * (stroke.charAt(2 * k) - '0'),
                                        text.y() + unit * (stroke.charAt(2 * k + 1) - '3')))
                                .toList(),
                        0.8 * unit,
                        text.colour()));
            }
        }
        return lines;
    }
}
