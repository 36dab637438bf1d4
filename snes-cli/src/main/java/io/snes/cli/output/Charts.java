package io.snes.cli.output;

import java.awt.AWTError;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.Styler;

/** The look that the charts share, and their way into a file. */
public final class Charts {
  private static final int WIDTH = 640;
  private static final int HEIGHT = 420;
  private static final Set<Path> WARNED_OF = ConcurrentHashMap.newKeySet();

  private Charts() {}

  /** Returns an empty chart with its legend below it. */
  public static XYChart panel(String title, String xTitle, String yTitle) {
    XYChart chart =
        new XYChartBuilder()
            .width(WIDTH)
            .height(HEIGHT)
            .title(title)
            .xAxisTitle(xTitle)
            .yAxisTitle(yTitle)
            .build();
    chart
        .getStyler()
        .setChartBackgroundColor(Color.WHITE)
        .setLegendBorderColor(Color.WHITE)
        .setLegendPosition(Styler.LegendPosition.OutsideS)
        .setLegendLayout(Styler.LegendLayout.Horizontal);
    return chart;
  }

  /** Makes the y axis logarithmic if its values are positive and span enough powers of ten. */
  public static void chooseScale(XYChart panel) {
    var values =
        panel.getSeriesMap().values().stream()
            .flatMapToDouble(line -> Arrays.stream(line.getYData()))
            .summaryStatistics();
    panel
        .getStyler()
        .setYAxisLogarithmic(values.getMin() > 0 && values.getMax() > 100 * values.getMin());
  }

  /**
   * Makes panels of one size and writes them, if there are any, to a PNG file. A chart is not worth
   * a search, so a failure costs one warning on standard error and nothing else.
   */
  public static void save(Path file, Supplier<List<XYChart>> panels) {
    try {
      List<XYChart> made = panels.get();
      if (!made.isEmpty()) {
        BufferedImage image = grid(made);
        // Given a stream instead, ImageIO adds a shutdown hook, which is refused after Ctrl-C.
        Folders.replace(file, partial -> ImageIO.write(image, "png", partial.toFile()));
      }
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError | AWTError e) {
      // Without fonts or their native libraries, AWT throws errors, not exceptions.
      if (WARNED_OF.add(file)) {
        Throwable cause = ExceptionUtils.getRootCause(e);
        System.err.println("snes: warning: cannot draw " + file + ": " + cause);
      }
    }
  }

  private static BufferedImage grid(List<XYChart> panels) {
    int width = panels.get(0).getWidth();
    int height = panels.get(0).getHeight();
    int columns = Math.min(panels.size(), Math.max(2, (int) Math.sqrt(panels.size())));
    int rows = (panels.size() + columns - 1) / columns;
    var image = new BufferedImage(columns * width, rows * height, BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = image.createGraphics();
    canvas.setColor(Color.WHITE);
    canvas.fillRect(0, 0, image.getWidth(), image.getHeight());
    for (int i = 0; i < panels.size(); i++) {
      BufferedImage panel = BitmapEncoder.getBufferedImage(panels.get(i));
      canvas.drawImage(panel, i % columns * width, i / columns * height, null);
    }
    canvas.dispose();
    return image;
  }
}
