package renfort.engine.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A SHA-256 hash of a sequence of parts. */
public final class Hash {
    private final MessageDigest digest;

    public Hash() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    public Hash add(byte[] part) {
        digest.update((part.length + ":").getBytes(UTF_8));
        digest.update(part);
        return this;
    }

    /** Reads a file of any size. */
    public Hash addContent(Path file) throws IOException {
        digest.update((Files.size(file) + ":").getBytes(UTF_8));
        try (var in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return this;
    }

    public Hash add(String part) {
        return add(part.getBytes(UTF_8));
    }

    /** The first 128 bits, in hexadecimal. */
    public String hex() {
        return HexFormat.of().formatHex(digest.digest(), 0, 16);
    }
}
