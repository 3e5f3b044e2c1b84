package renfort.graphics;

import java.awt.AWTError;
import java.awt.Graphics;
import java.awt.HeadlessException;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import renfort.api.InputException;
import renfort.api.Renderer;
import renfort.api.RendererProvider;
import renfort.api.kit.Described;
import renfort.api.kit.Pictures;
import renfort.api.scene.Picture;
import renfort.api.scene.Scene;
import renfort.api.setting.Parameter;

/** Shows moving displays in a window, and passes on its keys. */
public final class WindowRenderer extends Described implements RendererProvider {
    private static final Parameter<Integer> WIDTH =
            Parameter.integer("width", 960, 100, 8000, "the window's first width, in pixels");
    private static final Parameter<Integer> HEIGHT = Parameter.integer("height", 640, 100, 8000, "its first height");

    public WindowRenderer() {
        super("window", "Shows watch, play and live training in a window", WIDTH, HEIGHT);
    }

    @Override
    public boolean opensWindow() {
        return true;
    }

    @Override
    public Renderer create(Request request) {
        try {
            return new Window(request.get(WIDTH), request.get(HEIGHT));
        } catch (HeadlessException | AWTError | LinkageError e) {
            throw new InputException("there is no display to open a window on; use renderer=terminal", e);
        }
    }

    private static final class Window implements Renderer {
        private static final Map<Integer, String> NAMED = Map.of(
                KeyEvent.VK_UP, "up",
                KeyEvent.VK_DOWN, "down",
                KeyEvent.VK_LEFT, "left",
                KeyEvent.VK_RIGHT, "right",
                KeyEvent.VK_ESCAPE, "q");

        private final JFrame frame = new JFrame("Renfort");
        private final Queue<String> keys = new ConcurrentLinkedQueue<>();
        private volatile @Nullable Frame shown;

        Window(int width, int height) {
            SwingUtilities.invokeLater(() -> open(width, height));
        }

        private void open(int width, int height) {
            frame.setContentPane(new JComponent() {
                @Override
                protected void paintComponent(Graphics graphics) {
                    Frame now = shown;
                    if (now != null && getWidth() > 0 && getHeight() > 0) {
                        Picture picture = Pictures.stacked(now.scenes(), now.caption());
                        graphics.drawImage(Images.fitted(picture, getWidth(), getHeight()), 0, 0, null);
                    }
                }
            });
            frame.addKeyListener(new KeyAdapter() {
                @Override
                public void keyPressed(KeyEvent event) {
                    keys.add(NAMED.getOrDefault(event.getKeyCode(), String.valueOf(event.getKeyChar())));
                }
            });
            frame.addWindowListener(new WindowAdapter() {
                @Override
                public void windowClosing(WindowEvent event) {
                    keys.add("q");
                }
            });
            frame.setSize(width, height);
            frame.setVisible(true);
        }

        @Override
        public void show(Scene scene) {
            frame(new Frame(List.of(scene), List.of(), 0));
        }

        /** Swing paints on its own thread, and skips frames that it has no time for. */
        @Override
        public void frame(Frame next) {
            shown = next;
            frame.repaint();
        }

        @Override
        public Optional<String> key() {
            return Optional.ofNullable(keys.poll());
        }

        @Override
        public void close() {
            SwingUtilities.invokeLater(frame::dispose);
        }
    }
}
