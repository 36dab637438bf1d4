package io.snes.cli.output;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Progress for a terminal: a bar that fills, or cycles if the end is unknown. */
final class BarDisplay implements Display {
  private static final int REFRESH_MILLIS = 100;

  private final PrintWriter out;
  private final int width;
  private volatile @Nullable ProgressBar bar;
  private volatile @Nullable Status latest;

  BarDisplay(PrintWriter out, int width) {
    this.out = out;
    this.width = width - 3; // leaves room for the echo of ^C
  }

  @Override
  public void show(Status status) {
    latest = status;
    if (bar == null) {
      bar = open(status);
      update();
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      update();
      bar.close();
      out.println();
    }
  }

  private ProgressBar open(Status first) {
    return ProgressBar.builder()
        .setInitialMax(first.total())
        .setStyle(ProgressBarStyle.ASCII)
        .startsFrom(first.done(), first.elapsed())
        .hideEta()
        .continuousUpdate()
        .setUpdateIntervalMillis(REFRESH_MILLIS)
        // The default consumer opens a JLine terminal, which takes over the handling of signals.
        .setConsumer(new DelegatingProgressBarConsumer(this::draw, width))
        .build();
  }

  /** Runs on the bar's timer, since formatting a status takes longer than a small generation. */
  private void draw(String text) {
    out.printf("\r%s", text);
    update();
  }

  private void update() {
    ProgressBar shown = bar;
    Status status = latest;
    if (shown != null && status != null) {
      shown.stepTo(status.done()).setExtraMessage(status.brief());
    }
  }
}
