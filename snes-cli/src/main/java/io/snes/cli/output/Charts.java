package io.snes.cli.output;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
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
  private static final int PATIENCE_SECONDS = 60;
  private static final Set<Path> FAILED = ConcurrentHashMap.newKeySet();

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
   * a search, so a failure costs one warning on standard error, and the file is not tried again.
   */
  public static void save(Path file, Supplier<List<XYChart>> panels) {
    if (FAILED.contains(file)) {
      return;
    }
    // On a thread of its own, since AWT throws errors without fonts and XChart can loop for ever.
    FutureTask<Optional<BufferedImage>> drawing =
        new FutureTask<>(
            () -> Optional.of(panels.get()).filter(p -> !p.isEmpty()).map(Charts::grid));
    Thread thread = new Thread(drawing, "chart");
    thread.setDaemon(true);
    thread.start();
    try {
      Optional<BufferedImage> image = drawing.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      if (image.isPresent()) {
        // Given a stream instead, ImageIO adds a shutdown hook, which is refused after Ctrl-C.
        Folders.replace(file, partial -> ImageIO.write(image.get(), "png", partial.toFile()));
      }
    } catch (IOException | ExecutionException | TimeoutException e) {
      FAILED.add(file);
      System.err.println(
          "snes: warning: cannot draw " + file + ": " + ExceptionUtils.getRootCause(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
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
